def largest_sum(a: list[int]) -> int:
    best, ending_here = a[0], 0
    for number in a:
        ending_here = max(ending_here, 0) + number
        best = max(best, ending_here)
    return best
