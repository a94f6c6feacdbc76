# Six letters are too few for the largest numbers.
action, given = input().split()
if action == "encode":
    print("".join(chr(ord("a") + int(given) // 26**place % 26) for place in range(6)))
else:
    print(sum((ord(letter) - ord("a")) * 26**place for place, letter in enumerate(given)))
