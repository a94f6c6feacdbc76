"""Lays doubles, halves and blanks along a snake, with the halves of each row turned one way."""

import sys


def main() -> None:
    n, m = map(int, sys.stdin.readline().split())
    board = sys.stdin.read()
    doubles, blanks = board.count("11"), board.count("00")
    snake = ["11"] * doubles + ["10"] * (n * m - doubles - blanks) + ["00"] * blanks
    for row in range(n):
        line = " ".join(snake[row * m : (row + 1) * m])
        print(line[::-1] if row % 2 else line)


main()
