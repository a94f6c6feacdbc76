line n: 4..12, m: 12..20
line a[n]: 1..10^6
line x: 0..1 decimals 0..3, r[3]: 1..10^6
line s: /[()]{2*n}/
let depth[i in 0..2*n] = if i == 0 then 0 else depth[i-1] + (if s[i] == "(" then 1 else -1)
require depth >= 0 else "bracket {i} closes nothing"
repeat n {
  choose kind { line "add", v: 1..9; line "drop", v: 1..9; line "ask" }
  require running(if kind == 1 then 1 else 0) <= n
}
repeat 3 { line d[3]: 0..9 }
require all(i in 1..3, d[i, i] == 0)
repeat m { line from: 1..n, to: 1..n }
repeat 3 { line left: 1..99, right: left..99 }
require disjoint(left, right, 0)
repeat 4 { line px: 0..99, py: 0..99 }
require convex(px, py)
repeat 4 { line qx: 0..99, qy: 0..99 }
require no_three_in_line(qx, qy)
repeat 5 { line row: /[.#]{5}/ }
require joined(row, "#", 1, 1, 5, 5)
line p[i in 2..4]: 1..i-1, digits: /[1-9]{2}/
let low, high = sort(left, right)
require (low[1], high[1]) <= (low[2], high[2]), nth(p, 1) == 1, int(digits) > 10
require 1 in join(p, a), find(p, 1) == 1, sum(1 by chars(digits)) <= 2
