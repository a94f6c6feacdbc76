//! The output spec, and the statements that only it has.

use super::cursor::Cursor;
use super::parser::Parser;
use super::typed::{Scaled, Typed};
use crate::error::Error;
use crate::model::{
    End, Expr, Form, Formula, Judging, Message, Model, Op, Part, Rule, SCORE_DECIMALS, Statement,
    TOP, VarId,
};

/// The input's model, with the output's statements added.
pub(crate) fn output_spec(input: &Model, text: &str) -> Result<Model, Error> {
    let mut parser = Parser::of_output(text, input)?;
    parser.statements()?;
    parser.finish(input.vars.len())?;
    let mut model = parser.model.into_owned();
    if model.blocks[TOP].statements.len() == input.blocks[TOP].statements.len() {
        return Err(Error::on_line(1, "the spec describes no output")
            .help("start with something like `line k: 1..n`"));
    }
    model.blocks[TOP].turns.vars.end = model.vars.len();
    Ok(model)
}

/// An output's own value, and the jury's.
#[derive(Clone, Copy)]
struct Pair {
    own: VarId,
    jury: VarId,
}

impl<'a> Parser<'a> {
    /// `word` is its first, and has been read from `before`.
    pub fn statement_of_output(
        &mut self,
        word: Option<&str>,
        mut before: Cursor<'a>,
    ) -> Result<(), Error> {
        let start = before.start();
        match word {
            Some("each") => self.each(start),
            Some("impossible") => self.impossible(start),
            Some("same") => self.same(start),
            Some("minimize") => self.objective(End::Low, start),
            Some("maximize") => self.objective(End::High, start),
            Some("score") => self.score(),
            _ => Err(before.expected("a statement").help(
                "there are line, repeat, each, require, choose, if, let, const, impossible, same, \
                 minimize, maximize and score",
            )),
        }
    }

    fn each(&mut self, start: usize) -> Result<(), Error> {
        let at = self.cursor.start();
        let name =
            self.cursor.word().ok_or_else(|| self.cursor.expected("a name from the input"))?;
        let var = self.sharers(name).map_or_else(|| self.find(name, at), |vars| Ok(vars[0]))?;
        let mirror = self.model.repeat_around(self.model.vars[var].block);
        if self.model.is_of_output(var) || self.model.encloses(mirror, self.block) {
            return Err(self
                .error(
                    at,
                    format!("`{name}` is not declared in a `repeat` of the input that has ended"),
                )
                .help("name a field of the `repeat` to follow; for a count, write `repeat`"));
        }
        if !self.model.encloses(self.model.blocks[mirror].parent, self.block) {
            return Err(self
                .error(at, format!("the `repeat` of `{name}` lies inside another block"))
                .help("put this inside an `each` that follows the outer `repeat`"));
        }
        let turns = self.new_sequence(self.model.blocks[mirror].turns.count.clone());
        self.block(turns, self.cursor.line(start), |parser| {
            parser.model.to_mut().blocks[parser.block].mirror = Some(mirror);
            parser.braces()
        })?;
        Ok(())
    }

    fn check_paired(&self, start: usize) -> Result<(), Error> {
        if self.model.is_paired(self.block) {
            return Ok(());
        }
        Err(self
            .error(start, "the output decides how this block repeats, so it may not line up with the jury's answer")
            .help("compare with the jury after the block, or in an `each`"))
    }

    fn impossible(&mut self, start: usize) -> Result<(), Error> {
        self.check_paired(start)?;
        let before = self.cursor;
        let words = self.cursor.quoted()?.filter(|words| !words.trim().is_empty());
        let words = words.ok_or_else(|| before.expected("words in quotes"))?;
        self.add(Statement::Judge(Judging::Impossible(words)));
        Ok(())
    }

    /// Reads a value, and makes the jury's of each of its parts.
    fn pairs(
        &mut self,
        formula: impl Fn(VarId) -> Formula,
        start: usize,
    ) -> Result<Vec<Pair>, Error> {
        self.check_paired(start)?;
        let own = self.stored_operand(Self::disjunction)?;
        let pair = |own: VarId| {
            let value_type = self.model.vars[own].value_type();
            Ok(Pair { own, jury: self.derive(formula(own), value_type, start)? })
        };
        own.into_iter().map(pair).collect()
    }

    fn each_or_only(&mut self, var: VarId) -> Typed {
        if self.is_list(var) { self.each_item_of(var) } else { self.value_of(var) }
    }

    /// Reads the argument of `jury(…)`.
    pub fn jury(&mut self, start: usize) -> Result<Typed, Error> {
        // A score ranks answers, as an objective does.
        let is_objective = self.divides_reals;
        let pairs = self.pairs(|own| Formula::Jury { own, is_objective }, start)?;
        Ok(Typed::tuple(pairs.into_iter().map(|pair| self.each_or_only(pair.jury)).collect()))
    }

    fn same(&mut self, start: usize) -> Result<(), Error> {
        let mut compared = Vec::new();
        while compared.is_empty() || self.cursor.eat(",") {
            let at = self.cursor.start();
            let pairs = self.pairs(|own| Formula::Jury { own, is_objective: false }, start)?;
            compared.push((self.cursor.since(at), pairs));
        }
        let tolerance = self.tolerance()?;
        for (written, pairs) in compared {
            for pair in &pairs {
                let own = self.each_or_only(pair.own);
                let jury = self.each_or_only(pair.jury);
                let test = match (&own, &tolerance) {
                    (Typed::Number(own), Some(tolerance)) => {
                        let gap = own.expr.clone().with(Op::Sub, Expr::Var(pair.jury));
                        Expr::Abs(gap.into()).at_most(allowance(pair.jury, own.scale, tolerance))
                    }
                    _ => self.as_truth(self.combine(Op::Equal, own, jury, start)?, start)?,
                };
                let values = if pairs.len() == 1 {
                    vec![self.shown_item(pair.own, written)]
                } else {
                    Vec::new()
                };
                let rule = Rule {
                    test: self.for_all_items(test, start)?,
                    form: Form::Other,
                    line: self.cursor.line(start),
                    written: format!("same {written}"),
                    message: Some(Message::Default(values)),
                };
                self.add(Statement::Require(rule));
            }
        }
        Ok(())
    }

    /// `best` is the end that the objective strives for.
    fn objective(&mut self, best: End, start: usize) -> Result<(), Error> {
        let at = self.cursor.start();
        let pairs = self.pairs(|own| Formula::Jury { own, is_objective: true }, start)?;
        let written = self.cursor.since(at);
        let (&[Pair { own, jury }], false) = (&pairs[..], self.is_list(pairs[0].own)) else {
            return Err(self
                .error(at, format!("`{written}` is more than one number"))
                .help("use `sum(…)` or `max(…)`, or write several objectives"));
        };
        let scale = self.as_number(self.value_of(own), at)?.scale;
        self.require_a_value(own, written, start);
        let allowed = self.tolerance()?.map_or(Expr::Const(0), |it| allowance(jury, scale, &it));
        let exceeds =
            |a, b| allowed.clone().with(Op::Less, Expr::Var(a).with(Op::Sub, Expr::Var(b)));
        let message = vec![
            Part::Words(format!("`{written}` is ")),
            Part::Value(self.shown_item(own, written)),
            Part::Words(format!(", and the jury's {} is ", best.pick("minimum", "maximum"))),
            Part::Value(self.shown_item(jury, written)),
        ];
        self.add(Statement::Judge(Judging::Objective {
            is_worse: best.pick(exceeds(own, jury), exceeds(jury, own)),
            is_better: best.pick(exceeds(jury, own), exceeds(own, jury)),
            message,
        }));
        Ok(())
    }

    /// The least or the greatest of an empty list is the widest integer, which must not be ranked.
    fn require_a_value(&mut self, objective: VarId, written: &str, start: usize) {
        let mut has_extreme = false;
        self.model.vars[objective].low.visit(&mut |part| {
            has_extreme |= matches!(part, Expr::Fold(fold) if matches!(fold.op, Op::Min | Op::Max));
        });
        if !has_extreme {
            return;
        }
        let message = format!("`{written}` has no value, since a list is empty");
        self.add(Statement::Require(Rule {
            test: Expr::Abs(Expr::Var(objective).into()).at_most(Expr::Const(i128::MAX / 2)),
            form: Form::Other,
            line: self.cursor.line(start),
            written: written.to_owned(),
            message: Some(Message::Written(vec![Part::Words(message)])),
        }));
    }

    /// Reads `within 1e-6`, if that comes next.
    fn tolerance(&mut self) -> Result<Option<Scaled>, Error> {
        if !self.cursor.eat("within") {
            return Ok(None);
        }
        let start = self.cursor.start();
        let tolerance = self.scalar()?;
        if tolerance.expr.as_const().is_none_or(|value| value < 0) {
            return Err(self.error(start, "a tolerance is a constant such as `1e-6`"));
        }
        Ok(Some(tolerance))
    }

    fn score(&mut self) -> Result<(), Error> {
        self.divides_reals = true;
        let score = self.scalar();
        self.divides_reals = false;
        let score = score?.cut_to(SCORE_DECIMALS).at_scale(SCORE_DECIMALS);
        self.add(Statement::Judge(Judging::Score(score)));
        Ok(())
    }
}

/// How far a value may be from the jury's: the tolerance, times the size of the jury's if that is
/// above 1. It is divided in two steps, so that no product overflows.
fn allowance(jury: VarId, scale: u32, tolerance: &Scaled) -> Expr {
    let size = Expr::Abs(Expr::Var(jury).into()).raised_to(10_i128.pow(scale));
    let unit = Expr::Const(10_i128.pow(tolerance.scale));
    let times_tolerance =
        |op| size.clone().with(op, unit.clone()).with(Op::Mul, tolerance.expr.clone());
    times_tolerance(Op::Div).with(Op::Add, times_tolerance(Op::Rem).with(Op::Div, unit.clone()))
}
