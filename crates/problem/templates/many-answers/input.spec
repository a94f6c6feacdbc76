# It reads like the input. The validator, random tests and the shrinker all follow from it.
line n: 2..10^5, x: 2..2*10^9
line a[n]: 1..10^9
