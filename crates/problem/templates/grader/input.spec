# It reads like the input. The validator, random tests and the shrinker all follow from it.
line n: 1..10^5
line a[n]: -10^9..10^9
