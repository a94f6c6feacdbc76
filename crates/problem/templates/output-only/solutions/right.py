# The heaviest thing goes first, and each goes into the first box that has room for it.
n, capacity = map(int, input().split())
weight = list(map(int, input().split()))
box = [0] * n
load = [0] * n
for thing in sorted(range(n), key=lambda thing: -weight[thing]):
    while load[box[thing]] + weight[thing] > capacity:
        box[thing] += 1
    load[box[thing]] += weight[thing]
print(max(box) + 1)
print(*(place + 1 for place in box))
