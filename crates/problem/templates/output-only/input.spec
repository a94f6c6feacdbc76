# It reads like the input. The validator and random tests follow from it.
line n: 1..1000, capacity: 1..10^6
line weight[n]: 1..capacity
