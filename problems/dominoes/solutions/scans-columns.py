"""Too slow: searches all 2m columns for the lightest one, for every half."""

import sys


def main() -> None:
    n, m = map(int, sys.stdin.readline().split())
    board = sys.stdin.read()
    doubles, blanks = board.count("11"), board.count("00")
    stacks = [["11"] * len(range(stack, doubles, m)) for stack in range(m)]
    sums = [len(stacks[column // 2]) for column in range(2 * m)]
    for _ in range(n * m - doubles - blanks):
        free = (column for column in range(2 * m) if len(stacks[column // 2]) < n)
        lightest = min(free, key=lambda column: sums[column])
        stacks[lightest // 2].append("01" if lightest % 2 else "10")
        sums[lightest] += 1
    for row in range(n):
        print(" ".join(stack[row] if row < len(stack) else "00" for stack in stacks))


main()
