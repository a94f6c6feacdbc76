line n: 1..9
