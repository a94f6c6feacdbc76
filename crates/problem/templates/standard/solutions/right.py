input()
numbers: list[int] = [int(word) for word in input().split()]
best, ending_here = numbers[0], 0
for a in numbers:
    ending_here = max(ending_here, 0) + a
    best = max(best, ending_here)
print(best)
