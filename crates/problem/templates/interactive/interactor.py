"""interactor INPUT OUTPUT: exits 0 to accept and 1 to reject, with the reason on stderr."""

import os
import sys


def tell(reply: object) -> None:
    try:
        os.write(1, f"{reply}\n".encode())
    except BrokenPipeError:
        sys.exit("wrong answer the solution has left")


with open(sys.argv[1]) as test:
    n, secret = map(int, test.read().split())
tell(n)
for _ in range(30):
    word = sys.stdin.buffer.readline(100).strip()
    guess = int(word) if word.isdigit() else 0
    if not 1 <= guess <= n:
        sys.exit(f"wrong answer expected a guess from 1 to {n}")
    tell("higher" if guess < secret else "lower" if guess > secret else "right")
    if guess == secret:
        sys.exit(0)
sys.exit("wrong answer out of guesses")
