# Wrong: it may pair a number with itself.
x = int(input().split()[1])
place_of: dict[int, int] = {}
for place, a in enumerate(map(int, input().split()), 1):
    place_of[a] = place
    if x - a in place_of:
        print(place_of[x - a], place)
        break
else:
    print(-1)
