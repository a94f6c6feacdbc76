# Takes the empty segment when every number is negative.
def largest_sum(a: list[int]) -> int:
    best, ending_here = 0, 0
    for number in a:
        ending_here = max(ending_here, 0) + number
        best = max(best, ending_here)
    return best
