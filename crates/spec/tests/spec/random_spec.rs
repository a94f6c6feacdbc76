//! Random specs, which mix the constructs in ways that nobody would think to write.

use jurykit_generators::Random;

struct Writer {
    random: Random,
    names: usize,
    /// The small, non-negative single values in scope.
    counts: Vec<String>,
    text: String,
}

/// Always parses, but may have no inputs.
pub fn random_spec(seed: u64) -> String {
    let mut writer =
        Writer { random: Random::new(seed), names: 0, counts: Vec::new(), text: String::new() };
    writer.block(0);
    writer.text
}

impl Writer {
    fn name(&mut self) -> String {
        self.names += 1;
        format!("v{}", self.names)
    }

    fn one_of(&mut self, options: &[&str]) -> String {
        (*self.random.pick(options)).to_owned()
    }

    fn count(&mut self) -> String {
        if self.counts.is_empty() || self.random.chance(1, 6) {
            return self.random.int(1..=4).to_string();
        }
        self.random.pick(&self.counts).clone()
            + &self.one_of(&["", "", "", "", " + 1", " * 2", " / 2"])
    }

    fn range(&mut self) -> String {
        let count = self.count();
        self.one_of(&["1..9", "0..1", "-20..20", "1..10^18", "1..#", "0..#", "#..30", "-(#)..#"])
            .replace('#', &count)
    }

    /// A count that later statements may use.
    fn new_count(&mut self) -> String {
        let name = self.name();
        let count = self.count();
        let range = self.one_of(&["0..4", "1..7", "2..12", "0..min(#, 9)"]).replace('#', &count);
        self.text += &format!("line {name}: {range}\n");
        self.counts.push(name.clone());
        name
    }

    fn list_rule(&mut self, list: &str) {
        let count = self.count();
        let rules = [
            "distinct(@)",
            "sorted(@)",
            "reversed(@)",
            "sum(@) <= 10 + #",
            "sum(@) == #",
            "sum(@) >= 2",
            "@ != #",
            "max(@) <= 5",
            "count(@ == 1) <= 1",
            "any(@ > 0)",
            "@ % 2 == 1",
            "sum(@ * #) < 200",
            "distinct(@), sorted(@)",
            "gcd(@) <= 3",
            "@ <= max(@)",
        ];
        for _ in 0..self.random.weighted(0..=2, -1) {
            let rule = self.one_of(&rules).replace('@', list).replace('#', &format!("({count})"));
            self.text += &format!("require {rule}\n");
        }
    }

    /// Gives the name of a number that it declares.
    fn block(&mut self, depth: usize) -> String {
        let outer = self.counts.len();
        let first = self.new_count();
        for _ in 0..self.random.int(1..=3) {
            self.statement(depth);
        }
        self.counts.truncate(outer);
        first
    }

    fn statement(&mut self, depth: usize) {
        let a = self.name();
        let b = self.name();
        let count = self.count();
        let range = self.range();
        match self.random.below(if depth < 2 { 13 } else { 10 }) {
            0 => _ = self.new_count(),
            1 | 2 => {
                self.text += &format!("line {a}[{count}]: {range}\n");
                self.list_rule(&a);
            }
            3 => {
                self.text +=
                    &format!("repeat {count} {{ line {a}: {range}, {b}: {a}..{a} + 5 }}\n");
                let list = self.one_of(&[&a, &b]);
                self.list_rule(&list);
            }
            4 => {
                let pattern = self
                    .one_of(&["[ab]{#}", "[a-z]{1,# + 1}", "x|(ab?){1,3}", "[01]{0,2}-[01]{#}"])
                    .replace('#', &count);
                let rule = self.one_of(&[
                    "len(@) >= 1",
                    "distinct(@)",
                    "sorted(@)",
                    "count(@, \"a\") <= 2",
                    "@ != \"a\"",
                    "sum(len(@)) <= 25",
                ]);
                let field = self
                    .one_of(&["repeat 3 { line @: /P/ }", "line @[2]: /P/"])
                    .replace('P', &pattern);
                self.text += &format!("{field}\nrequire {rule}\n").replace('@', &a);
            }
            5 => {
                let n = self.new_count();
                let m = self.new_count();
                let kind = self.one_of(&["tree", "simple", "connected", "dag"]);
                let ends = self.one_of(&[
                    "@: 1..N, $: 1..N",
                    "@: 0..N-1, $: 0..N-1",
                    "@: 1..N, $: @+1..N",
                ]);
                let ends = ends.replace('@', &a).replace('$', &b).replace('N', &n);
                self.text +=
                    &format!("repeat {m} {{ line {ends} }}\nrequire {kind}({n}, {a}, {b})\n");
            }
            6 => {
                let rule = self.one_of(&[
                    "@ != $",
                    "@ + $ <= 12",
                    "@ * $ >= 2",
                    "prime(@)",
                    "@ < $ or @ == 1",
                    "abs(@ - $) == 1",
                ]);
                self.text += &format!("line @: {range}, $: 1..9\nrequire {rule}\n")
                    .replace('@', &a)
                    .replace('$', &b);
            }
            7 => self.text += &format!("let {a}: 0..4\nline \"list\", {b}[{a}]: {range}\n"),
            8 => self.text += &format!("line {a}[{b} in 1..{count}]: 0..{b} decimals 0..1\n"),
            9 => {
                self.text += &format!(
                    "choose {{ line \"a\", {a}: {range}; line \"b\", {b}[{count}]: 1..3 }}\n"
                )
            }
            kind => {
                self.text += &if kind == 10 {
                    format!("if {count} > 1 {{\n")
                } else {
                    format!("repeat {count} {{\n")
                };
                let list = self.block(depth + 1);
                self.text += "}\n";
                self.list_rule(&list);
            }
        }
    }
}
