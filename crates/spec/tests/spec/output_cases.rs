//! Output specs, each with an input, the jury's answer, and outputs of every verdict.

use jurykit_checkers::Verdict::{self, Accepted as AC, JuryFailure as JE, WrongAnswer as WA};

pub struct Case {
    pub input_spec: &'static str,
    pub output_spec: &'static str,
    pub input: &'static str,
    pub answer: &'static str,
    /// Each with its verdict, and a part of its message.
    pub outputs: &'static [(&'static str, Verdict, &'static str)],
}

const WEIGHTED: &str = "line n: 2..9, m: 0..30\nrepeat m { line u: 1..n, v: 1..n, w: 1..99 }";
const SQUARE: &str = "4 5\n1 2 1\n2 4 1\n3 1 1\n3 4 1\n1 4 5\n";

pub const CASES: &[Case] = &[
    Case {
        input_spec: "line n: 2..9, x: 1..99\nline a[n]: 1..99",
        output_spec: r#"impossible "-1"
            line i: 1..n, j: 1..n
            require i != j, a[i] + a[j] == x"#,
        input: "4 6\n1 3 4 2\n",
        answer: "3 4\n",
        outputs: &[
            ("\u{feff}\r\n 4\n\t3", AC, ""),
            ("2 2", WA, "`i != j` does not hold, where i = 2, j = 2"),
            ("1 2", WA, "where i = 1, a[i] = 1, j = 2, a[j] = 3, x = 6"),
            ("-1", WA, "it says \"-1\", but there is an answer"),
            ("3", WA, "found the end of the output"),
            ("3 4\n5", WA, "line 2: expected the end of the output, found `5`"),
            ("3 04", WA, "line 1"),
            ("3 5", WA, "line 1"),
        ],
    },
    Case {
        input_spec: "line t: 1..9
            repeat t { line n: 1..9, m: 0..9; repeat m { line u: 1..n, v: 1..n } }",
        output_spec: r#"each n {
              impossible "NO"
              line "YES"
              line side[n]: 1..2
              require side[u] != side[v] else "edge {u}-{v} has both ends on one side"
            }"#,
        input: "3\n3 3\n1 2\n2 3\n1 3\n3 2\n1 2\n3 2\n2 0\n",
        answer: "NO\nYES\n1 2 1\nNO\n",
        outputs: &[
            ("no\nYes 2 1 2\nNo", AC, ""),
            ("NO\nYES\n2 1 1\nNO", WA, "test 2: edge 3-2 has both ends on one side"),
            ("NO\nNO\nNO", WA, "test 2: it says"),
            ("YES 1 2 1\nYES 1 2 1\nNO", WA, "test 1: edge 1-3"),
            ("NO\nYES 1 2 1\nYES 1 1", JE, "test 3: it has an answer where the jury says \"NO\""),
            ("NO\nYES 1 2 1\nYES 1 1 1", WA, "the end of the output"),
        ],
    },
    Case {
        input_spec: WEIGHTED,
        output_spec: r#"impossible "-1"
            line k: 2..n
            line p[k]: 1..n distinct
            require p[1] == 1, p[k] == n
            let e[i in 1..k-1] = max(find((u, v), (p[i], p[i+1])), find((v, u), (p[i], p[i+1])))
            require e > 0 else "no road from {p[i]} to {p[i+1]}"
            minimize sum(w[e])"#,
        input: SQUARE,
        answer: "3\n1 2 4\n",
        outputs: &[
            ("3 1 3 4", AC, ""),
            ("2 1 4", WA, "`sum(w[e])` is 5, and the jury's minimum is 2"),
            ("4 1 2 3 4", WA, "no road from 2 to 3"),
            ("4 1 2 1 4", WA, "`distinct(p)` does not hold"),
        ],
    },
    Case {
        input_spec: WEIGHTED,
        output_spec: "line k: 0..n/2
            repeat k { line x: 1..n, y: 1..n }
            require (x, y) in (u, v) or (y, x) in (u, v), distinct(join(x, y))
            maximize k",
        input: SQUARE,
        answer: "1\n1 2\n",
        outputs: &[
            ("1 4 3", AC, ""),
            ("0", WA, "`k` is 0, and the jury's maximum is 1"),
            ("1 2 3", WA, "at place 1, where x = 2, y = 3"),
            ("2 1 2 2 4", WA, "`distinct(join(x, y))` does not hold"),
            ("2 1 2 3 4", JE, "the output beats the jury: `k` is 2"),
        ],
    },
    Case {
        input_spec: WEIGHTED,
        output_spec: r#"impossible "impossible"
            line e[n-1]: 1..m
            require tree(n, u[e], v[e])
            let end = join(u[e], v[e])
            require sum(1 by end) <= 3 else "vertex {end} has more than 3 edges"
            minimize sum(w[e])"#,
        input: "5 6\n1 2 1\n1 3 1\n1 4 1\n1 5 1\n4 5 2\n2 3 2\n",
        answer: "1 2 3 5\n",
        outputs: &[
            ("6 1 4 3", AC, ""),
            ("1 2 3 4", WA, "vertex 1 has more than 3 edges"),
            ("1 2 6 5", WA, "`tree(n, u[e], v[e])` does not hold"),
            ("1 3 5 6", WA, "is 6, and the jury's minimum is 5"),
        ],
    },
    Case {
        input_spec: "line n: 1..9\nrepeat n { line x: -1000..1000, y: -1000..1000 }",
        output_spec: "line px: -1000..1000 decimals 9, py: -1000..1000 decimals 9
            minimize max((x - px)^2 + (y - py)^2) within 1e-6",
        input: "2\n0 0\n3 0\n",
        answer: "1.5 0.0\n",
        outputs: &[
            ("15e-1 -.0000001", AC, ""),
            ("+1.50000049999999 0e999999999999999999999999999999999999999999", AC, ""),
            ("1.500001 0", WA, "is 2.250003000001, and the jury's minimum is 2.25"),
            ("1.5 nan", WA, "found `nan`"),
            ("1.5 1e99999999999", WA, ""),
        ],
    },
    Case {
        input_spec: "line n: 1..9\nline s: /[()?]{n}/",
        output_spec: r#"impossible "-1"
            line t: /[()]{n}/
            require chars(s) == "?" or chars(s) == chars(t)
            let depth[i in 0..n] = if i == 0 then 0 else depth[i-1] + (if t[i] == "(" then 1 else -1)
            require depth >= 0, depth[n] == 0"#,
        input: "6\n(???)?\n",
        answer: "((()))\n",
        outputs: &[
            ("()(())", AC, ""),
            ("()()()", WA, "at place 5, where s = `(???)?`, chars(s) = `)`"),
            ("())())", WA, "`depth >= 0` does not hold at place 4, where depth = -1"),
            ("(((())", WA, "where n = 6, depth[n] = 2"),
            ("(())", WA, "does not match"),
        ],
    },
    Case {
        input_spec: "line n: 1..9, cap: 1..99\nline w[n]: 1..cap",
        output_spec: r#"line k: 1..n
            line box[n]: 1..k
            require sum(w by box) <= cap else "box {box} is too full"
            score (jury(k) / k)^2"#,
        input: "4 5\n1 2 3 4\n",
        answer: "2\n1 2 2 1\n",
        outputs: &[("4 1 2 3 4", AC, ""), ("2 1 1 2 2", WA, "box 2 is too full")],
    },
    Case {
        input_spec: "line n: 1..9",
        output_spec: r#"line group[n]: 1..n
            same find(group, group)
            let k: 0..9
            line names[k]: /[a-z]{1,5}/i
            same sort(names)
            line note: /[a-z ]{1,9}/
            line mean: 0..99 decimals 6
            same mean within 1e-3"#,
        input: "3\n",
        answer: "1 2 1\nann Bob\na b\n10\n",
        outputs: &[
            ("3 1 3\nBOB ann \r\n a b \n10.01", AC, ""),
            ("1 1 2\nann bob\nx\n10", WA, "`same find(group, group)` does not hold at place 2"),
            ("1 2 1\nann\nx\n10", WA, "different lengths"),
            ("1 2 1\n\nx\n10", WA, "different lengths"),
            ("1 2 1\nann bob\nx\n10.011", WA, "`same mean` does not hold, where mean = 10.011"),
        ],
    },
    Case {
        input_spec: r#"line t: 1..9
            repeat test in 1..t {
              line q: 1..9
              repeat q { choose kind { line "put", x: 1..9; line "ask", x: 1..9 } }
            }"#,
        output_spec: r##"each q {
              line "Case", label: /#[0-9]{1,2}:/
              require int(label[2]) == test
              each kind {
                if kind == 2 {
                  impossible "no way"
                  line cost: 0..99, steps: 0..99
                  require cost >= sum(x), cost % 2 == jury(cost) % 2
                  minimize cost
                  minimize steps
                }
              }
            }"##,
        input: "2\n2\nput 1\nask 3\n2\nask 2\nask 9\n",
        answer: "Case #1: 5 5\nCase #2:\nno way\n9 1\n",
        outputs: &[
            ("case #1: 5 5 CASE #2: No  Way\n9 1", AC, ""),
            ("Case #1: 5 6 Case #2: no way\n9 1", WA, "test 1.2: `steps` is 6"),
            ("Case #1: 3 9 Case #2: no way\n9 1", JE, "test 1.2: `cost` is 3"),
            ("Case #1: 3 9 Case #2: no way\n9 2", WA, "test 2.2"),
            (
                "Case #1: 5 5 Case #2: 2 0\n9 1",
                WA,
                "test 2.1: the output gives an answer, but the jury says that none exists",
            ),
            ("Case #1: 4 5 Case #2: no way\n9 1", WA, "where cost = 4"),
            ("Case #2: 5 5 Case #2: no way\n9 1", WA, "int(label[2]) = 2, test = 1"),
        ],
    },
    Case {
        input_spec: "line a: /[a-c]{1,9}/, b: /[a-c]{1,9}/
            line n: 1..9
            repeat n { line k: 0..9, cell[k]: 0..9 }",
        output_spec: r#"let edits[i in 0..len(a), j in 0..len(b)] = if min(i, j) == 0 then i + j else min(edits[i-1, j] + 1, edits[i, j-1] + 1, edits[i-1, j-1] + (if a[i] == b[j] then 0 else 1))
            let moves: 0..9
            repeat moves { choose { line "go", row: 1..n, column: 1..9; line "wait" } }
            line "end"
            require moves == edits[len(a), len(b)] else "it takes {edits[len(a), len(b)]} moves"
            let first, second = sort(row, column)
            require (row, column) == (first, second), count(row in column) == 0
            require max(cell[row, column] by row) < 9"#,
        input: "abc ca\n3\n2 1 2\n0\n3 9 4 5\n",
        answer: "wait\nwait\nwait\nend\n",
        outputs: &[
            ("go 1 2 wait GO 3 2\nend", AC, ""),
            ("wait\nend", WA, "it takes 3 moves"),
            ("go 3 2 go 1 2 wait\nend", WA, "at place 1"),
            ("go 3 1 wait wait\nend", WA, "max(cell[row, column] by row) = 9"),
            ("go 2 1 wait wait\nend", WA, "an index is out of range"),
            ("run\nend", WA, "found `run`"),
        ],
    },
    Case {
        input_spec: "line n: 1..9\nline a[n]: 1..9",
        output_spec: r#"line word: /YES|NO/i
            if word == "YES" { line x: 1..n }
            line k: 0..n
            line b[k]: 0..9
            require k != n or b == a
            maximize min(b)"#,
        input: "3\n1 2 3\n",
        answer: "NO 3 1 2 3\n",
        outputs: &[
            ("yes 2 2 1 5", AC, ""),
            ("YES", WA, "expected x"),
            ("no 3 1 2 4", WA, "does not hold"),
            ("no 0", WA, "`min(b)` has no value"),
        ],
    },
    Case {
        input_spec: "line n: 1..9",
        output_spec: r#"repeat n { choose { line "a", x: 1..9; line "skip"; line "b", x: 1..9 } }
            require sorted(x), x[1] == 1"#,
        input: "3\n",
        answer: "b 1\nskip\na 2\n",
        outputs: &[("a 1 b 2 a 3", AC, ""), ("b 2 skip a 1", WA, "`sorted(x)` does not hold")],
    },
    Case {
        input_spec: "repeat 2 { line n: 1..9 }",
        output_spec: r#"each n { impossible "NO"; line x: 1..n }
            minimize sum(x)"#,
        input: "9\n9\n",
        answer: "NO\n4\n",
        outputs: &[("1\n4", JE, "where the jury says"), ("NO\n5", WA, "the jury's minimum is 4")],
    },
    Case {
        input_spec: "line n: 1..9",
        output_spec: "line q[n]: 1..n
            require all(i in 2..n, all(j in 1..i-1, abs(q[i] - q[j]) != i - j))
            let apart[i in 1..n, j in 1..n] = i == j or q[i] != q[j]
            require apart",
        input: "4\n",
        answer: "2 4 1 3\n",
        outputs: &[
            ("3 1 4 2", AC, ""),
            ("1 4 2 3", WA, "does not hold, where n = 4, i = 4, q[i] = 3, j = 3, q[j] = 2"),
            ("1 3 3 3", WA, "where n = 4, i = 3, q[i] = 3, j = 1, q[j] = 1"),
            ("1 4 4 1", WA, "at place 4, where apart = false, i = 1, j = 4"),
        ],
    },
    Case {
        input_spec: "line n: 1..9\nline a[n]: 1..9\nline known[n]: /[a-z]{1,9}/",
        output_spec: "line k: 0..9
            line word[k]: /[a-z]{1,9}/
            line b[n]: 1..9
            require len(word) in a, word in known, sum(1 by word) == 1
            require k != n or (word, b) in (known, a)",
        input: "3\n2 1 2\nab c ba\n",
        answer: "1\nc\n9 9 9\n",
        outputs: &[
            ("3 c ba ab 1 2 2", AC, ""),
            ("3 c ba ab 1 2 1", WA, "in (known, a)` does not hold"),
            ("2 c abc 1 1 1", WA, "`len(word) in a` does not hold at place 2"),
            ("2 zz c 1 1 1", WA, "`word in known` does not hold at place 1"),
            ("2 c c 1 1 1", WA, "where sum(1 by word) = 2, word = `c`"),
        ],
    },
    Case {
        input_spec: "repeat 2 { line n: 1..9 }",
        output_spec: r#"each n { impossible "NO"; line x: 0..n; score jury(x) / x }"#,
        input: "9\n9\n",
        answer: "NO\n2\n",
        outputs: &[("1\n2", JE, "where the jury says"), ("NO\n0", WA, "zero")],
    },
];
