"""Runs the sort as the statement describes it."""

import sys


def main() -> None:
    strings = sys.stdin.read().split()[1:]
    print("Initial array:", ", ".join(strings), "*" * 10, sep="\n")
    for phase in range(1, len(strings[0]) + 1):
        buckets: list[list[str]] = [[] for _ in range(10)]
        for string in strings:
            buckets[int(string[-phase])].append(string)
        print("Phase", phase)
        for digit, bucket in enumerate(buckets):
            print(f"Bucket {digit}:", ", ".join(bucket) or "empty")
        print("*" * 10)
        strings = [string for bucket in buckets for string in bucket]
    print("Sorted array:", ", ".join(strings), sep="\n")


main()
