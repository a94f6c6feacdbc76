each n {
  impossible "PRIME"
  line word: /[a-z]{7}/i, a: 2..n, b: 2..n, ratio: 0..30 decimals 9
  require word == "factors"
  require a * b == n else "{a} * {b} is not {n}"
  minimize min(a, b)
  maximize max(a, b)
  same ratio within 1e-6
}
