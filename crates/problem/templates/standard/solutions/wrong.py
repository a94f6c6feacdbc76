# Takes the empty segment when every number is negative.
input()
numbers: list[int] = [int(word) for word in input().split()]
best, ending_here = 0, 0
for a in numbers:
    ending_here = max(ending_here, 0) + a
    best = max(best, ending_here)
print(best)
