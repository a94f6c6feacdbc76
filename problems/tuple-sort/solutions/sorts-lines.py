"""Every value is one digit, so the lines sort as their tuples do."""

import sys


def main() -> None:
    sys.stdin.buffer.readline()
    lines = sys.stdin.buffer.readlines()
    lines.sort()
    sys.stdout.buffer.writelines(lines)


main()
