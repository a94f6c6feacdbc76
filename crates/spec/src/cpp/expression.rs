//! Expressions and patterns as C++.

use super::{Emitter, literal};
use crate::expr::{Expr, Fold, Op, Over, Text};
use crate::model::{Kind, VarId};
use crate::pattern::{Class, Pattern, Piece};
use crate::structure::Structure;

/// Without the brackets round the whole, which only an operator puts first.
pub(super) fn bare(code: &str) -> &str {
    code.strip_prefix('(').and_then(|code| code.strip_suffix(')')).unwrap_or(code)
}

fn constant(value: i128) -> String {
    if value.unsigned_abs() <= i64::MAX as u128 {
        value.to_string()
    } else {
        format!("huge(\"{value}\")")
    }
}

fn members(class: &Class) -> String {
    literal(&class.members.iter().map(|&byte| char::from(byte)).collect::<String>())
}

fn function(op: Op) -> &'static str {
    match op {
        Op::Pow => "power",
        Op::Min => "lesser",
        Op::Max => "greater_one",
        Op::Gcd => "common_divisor",
        Op::Add => "+",
        Op::Sub => "-",
        Op::Mul => "*",
        Op::Div => "/",
        Op::Rem => "%",
        Op::Less => "<",
        Op::AtMost => "<=",
        Op::Equal => "==",
        Op::Differ => "!=",
        Op::And => "&&",
        Op::Or => "||",
    }
}

fn apply(op: Op, a: &str, b: &str) -> String {
    match op {
        Op::Pow | Op::Min | Op::Max | Op::Gcd => {
            format!("{}({}, {})", function(op), bare(a), bare(b))
        }
        _ => format!("({a} {} {b})", function(op)),
    }
}

impl Emitter<'_> {
    pub(super) fn argument(&mut self, expr: &Expr) -> String {
        bare(&self.expression(expr)).to_owned()
    }

    pub(super) fn expression(&mut self, expr: &Expr) -> String {
        match expr {
            Expr::Const(value) => constant(*value),
            Expr::Var(var) if self.model.vars[*var].pattern().is_some() => {
                format!("length({})", self.current(*var))
            }
            Expr::Var(var) => self.current(*var),
            Expr::Local(depth) => format!("index{depth}"),
            Expr::Slot(_) => unreachable!("only a plan has slots"),
            Expr::Item(list, index) => {
                format!("item({}, {})", self.list(*list), self.argument(index))
            }
            Expr::Abs(inner) => format!("magnitude({})", self.argument(inner)),
            Expr::Prime(inner) => format!("is_prime({})", self.argument(inner)),
            // Constants meet only in a result that has no value, and that is for `Int` to report.
            Expr::Binary(op, a, b) if a.as_const().and(b.as_const()).is_some() => {
                apply(*op, &format!("Int({})", self.expression(a)), &self.expression(b))
            }
            Expr::Binary(op, a, b) => apply(*op, &self.expression(a), &self.expression(b)),
            Expr::Fold(fold) => self.fold(expr, fold),
            Expr::Length(text) => format!("length({})", self.text(text)),
            Expr::Tally(text, class) => format!("tally({}, {})", self.text(text), members(class)),
            Expr::Order(a, b) => format!("order({}, {})", self.text(a), self.text(b)),
            Expr::Structure(structure) => self.structure(structure),
        }
    }

    fn current(&mut self, var: VarId) -> String {
        self.used.insert(var);
        self.items
            .iter()
            .rfind(|item| item.0 == var)
            .map_or_else(|| self.name(var), |item| item.1.clone())
    }

    /// The list that a variable stands for in the current block.
    fn list(&mut self, var: VarId) -> String {
        let own = self.model.vars[var].block;
        let home = self
            .model
            .around(self.block)
            .find(|&block| self.model.encloses(block, own))
            .unwrap_or(own);
        self.lists.insert((var, home));
        self.used.insert(var);
        self.list_name(var, home)
    }

    fn text(&mut self, text: &Text) -> String {
        match text {
            Text::Literal(text) => format!("string({})", literal(text)),
            Text::Var(var) => self.current(*var),
            Text::Item(list, index) => {
                format!("item({}, {})", self.list(*list), self.argument(index))
            }
            Text::Char(text, index) => {
                format!("string(1, item({}, {}))", self.text(text), self.argument(index))
            }
        }
    }

    fn structure(&mut self, structure: &Structure) -> String {
        let lists: Vec<_> = structure.lists().iter().map(|&list| self.list(list)).collect();
        match structure {
            Structure::Distinct(_) => {
                format!("are_distinct({{ranks({})}})", lists.join("), ranks("))
            }
            Structure::Sorted { descending, .. } => {
                format!("is_ordered({}, {descending})", lists[0])
            }
            Structure::Graph { property, vertices, ends } => {
                let graph = format!(
                    "Graph({}, {}, {})",
                    self.argument(vertices),
                    lists.join(", "),
                    self.model.base(ends)
                );
                format!("{graph}.is_{}()", property.name())
            }
        }
    }

    fn fold(&mut self, expr: &Expr, fold: &Fold) -> String {
        self.names += 1;
        let id = self.names;
        let items = self.items.len();
        let (index, first, last) = match &fold.over {
            Over::Range { local, low, high } => {
                (format!("index{local}"), self.argument(low), self.argument(high))
            }
            Over::Lists { lists, .. } => {
                for &list in lists {
                    let item = format!("item({}, place{id})", self.list(list));
                    self.items.push((list, item));
                }
                (format!("place{id}"), "1".to_owned(), format!("length({})", self.list(lists[0])))
            }
        };
        self.loops += 1;
        let body = self.argument(&fold.body);
        self.loops -= 1;
        self.items.truncate(items);
        let name = match fold.op {
            Op::Add => "sum_of",
            Op::Min => "least_of",
            Op::Max => "greatest_of",
            Op::Gcd => "gcd_of",
            Op::And => "for_all",
            _ => "for_some",
        };
        let code = format!("{name}({first}, {last}, [&](Int {index}) -> Int {{ return {body}; }})");
        self.remembered(expr, fold, id, code)
    }

    /// Keeps the value of a fold for as long as its variables stay the same, so that a bound such
    /// as `sum(a)` is not summed again for each query.
    fn remembered(&mut self, expr: &Expr, fold: &Fold, id: usize, code: String) -> String {
        let own = expr.lists();
        let changes = |var: &VarId| {
            let field = &self.model.vars[*var];
            let bare_index = matches!(field.kind, Kind::Index) && field.array.is_some();
            matches!(field.kind, Kind::Let)
                || !own.contains(var)
                    && (bare_index || self.items.iter().any(|item| item.0 == *var))
        };
        let Some(inputs) = fold.inputs.as_ref().filter(|inputs| !inputs.iter().any(changes)) else {
            return code;
        };
        let holds = |&block: &usize| {
            inputs.iter().any(|var| self.model.blocks[block].turns.vars.contains(var))
        };
        let home = self.model.around(self.block).find(holds).unwrap_or(crate::model::TOP);
        if home == self.block && self.loops == 0 {
            return code;
        }
        self.hoisted.push((home, format!("Memo memo{id};\n")));
        format!("memo{id}.get([&] {{ return {code}; }})")
    }

    pub(super) fn pattern(&mut self, pattern: &Pattern) -> String {
        let runs = pattern.runs.iter().map(|run| {
            let counts = format!("{}, {}", self.argument(&run.least), self.argument(&run.most));
            match &run.piece {
                Piece::Class(class) => format!("letters({}, {counts})", members(class)),
                Piece::Either(patterns) => {
                    let options: Vec<_> =
                        patterns.iter().map(|pattern| self.pattern(pattern)).collect();
                    format!("either({{{}}}, {counts})", options.join(", "))
                }
            }
        });
        format!("Pattern{{{}}}", runs.collect::<Vec<_>>().join(", "))
    }
}
