line n: 1..100
line a[n]: 0..10^9
