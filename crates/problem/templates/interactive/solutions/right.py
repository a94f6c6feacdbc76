low: int = 1
high: int = int(input())
reply = ""
while reply != "right":
    guess = (low + high) // 2
    print(guess, flush=True)
    reply = input()
    if reply == "higher":
        low = guess + 1
    if reply == "lower":
        high = guess - 1
