x = int(input().split()[1])
place_of: dict[int, int] = {}
for place, a in enumerate(map(int, input().split()), 1):
    if x - a in place_of:
        print(place_of[x - a], place)
        break
    place_of[a] = place
else:
    print(-1)
