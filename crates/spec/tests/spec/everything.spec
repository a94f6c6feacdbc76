const N = 40
let width: 1..6
line "case", n: 3..N, m: 2..2*N, q: 1..20   # a comment
line a[n]: -10^18..10^18 distinct sorted
line b[n]: 0..2^64-1 reversed
line p[i in 2..n]: 1..i-1
repeat n - 1 { line u: 1..n, v: 1..n }
require tree(n, u, v)
repeat m { line x: 1..n, y: 1..n, w: -1.5..1.5 decimals 0..2 }
require simple(n, x, y) and connected(n, x, y)
repeat n { line from: 0..n-1, to: 0..n-1, code: /[0-9a-f]{width}/ }
require dag(n, from, to)
repeat j in 1..q {
  choose kind {
    line "+", k: 0..9, c[k]: 2..1000 prime
    line "?", l: 1..n, r: l..min(n, l + j)
    { line "say"; line words: /[a-z]{1,4}( [a-z]{1,4}){0,3}|-/ }
  }
}
require sum(k) <= 30, count(kind == 2) >= 1
line s: /[.#S]{2,n}/, g: 1..100, h: 1..100
require count(s, "S") == 1 and gcd(g, h) == 1 and not (s[1] == "S" and len(s) > 30)
require all(i in 1..n-1, abs(a[i]) >= 0 or max(p) < n)
if g % 2 == 0 { line "even" } else { line }
let rest: 0..5
repeat rest { line e[2]: 1..9 }
