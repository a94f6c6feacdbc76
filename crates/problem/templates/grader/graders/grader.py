from solution import largest_sum  # type: ignore[import-not-found]

input()
print(largest_sum([int(word) for word in input().split()]))
