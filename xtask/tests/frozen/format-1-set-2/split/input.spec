line t: 1..3
repeat t { line n: 2..30 }
