# The letters are the digits of x in base 26, the lowest first.
action, given = input().split()
if action == "encode":
    print("".join(chr(ord("a") + int(given) // 26**place % 26) for place in range(7)))
else:
    print(sum((ord(letter) - ord("a")) * 26**place for place, letter in enumerate(given)))
