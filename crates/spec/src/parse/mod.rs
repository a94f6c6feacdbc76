//! From text to a [`Model`]. This file reads statements.

mod call;
mod cursor;
mod expression;
mod field;
mod filter;
mod names;
mod pattern;

use std::borrow::Cow;

use self::cursor::Cursor;
pub(crate) use self::filter::{condition, pins};
use crate::Error;
use crate::expr::{Expr, Op};
use crate::model::{Block, BlockId, Constant, Kind, Model, Rule, Sequence, Statement, TOP, VarId};

// These keep every recursion over a spec shallow.
const MOST_BYTES: usize = 64 * 1024;
const MOST_DEPTH: usize = 24;
const MOST_STATEMENTS: usize = 300;
const MOST_VARS: usize = 200;
const MOST_OPERANDS: usize = 200;

struct Parser<'a> {
    cursor: Cursor<'a>,
    /// Borrowed when reading a filter, which declares nothing.
    model: Cow<'a, Model>,
    block: BlockId,
    depth: usize,
    statements: usize,
    /// Operands so far in this statement.
    operands: usize,
    /// The indices of the folds that we are in.
    locals: Vec<&'a str>,
    /// Lists named in the current expression that no fold has taken yet.
    loose: Vec<VarId>,
    /// The index of the array that we are in.
    array_index: Option<VarId>,
    /// Each use of a `let` as a bare count so far, with the block in which it is now surely bound.
    bindings: Vec<(VarId, Option<BlockId>)>,
    /// Rules for fields, to go after the line or block that completes their list.
    pending: Vec<(BlockId, Rule)>,
    /// The variable being pinned, whose bounds `min` and `max` stand for.
    pinned: Option<VarId>,
    /// For a filter: the deepest block that its current clause speaks of.
    home: BlockId,
}

pub(crate) fn spec(text: &str) -> Result<Model, Error> {
    let mut parser = Parser::new(text, Cow::Owned(Model::default()))?;
    let turns = parser.sequence(Expr::Const(1), false);
    parser.block(turns, 1, Parser::statements)?;
    if parser.cursor.peek().is_some() {
        return Err(parser.cursor.error(parser.cursor.ahead().at, "this `}` closes nothing"));
    }
    let unused = |&var: &VarId| parser.bindings.iter().all(|binding| binding.0 != var);
    let lets = (0..parser.model.vars.len())
        .filter(|&var| matches!(parser.model.vars[var].kind, Kind::Let));
    if let Some(var) = lets.into_iter().find(unused).map(|var| &parser.model.vars[var]) {
        return Err(Error::on_line(var.line, format!("nothing in the input tells `{}`", var.name))
            .help("use it as a length or a count, or make it a `const`"));
    }
    if !parser.has_line(TOP) {
        return Err(Error::on_line(1, "the spec describes no line")
            .help("start with something like `line n: 1..100`"));
    }
    Ok(parser.model.into_owned())
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, model: Cow<'a, Model>) -> Result<Self, Error> {
        if text.len() > MOST_BYTES {
            return Err(Error::on_line(
                1,
                "this is longer than 64 KiB, the most that a spec may be",
            ));
        }
        Ok(Self {
            cursor: Cursor::new(text),
            model,
            block: TOP,
            depth: 0,
            statements: 0,
            operands: 0,
            locals: Vec::new(),
            loose: Vec::new(),
            array_index: None,
            bindings: Vec::new(),
            pending: Vec::new(),
            pinned: None,
            home: TOP,
        })
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        self.depth += 1;
        self.limit(self.depth, MOST_DEPTH, "levels of nesting")?;
        let result = read(self);
        self.depth -= 1;
        result
    }

    fn limit(&self, count: usize, most: usize, what: &str) -> Result<(), Error> {
        if count <= most {
            return Ok(());
        }
        Err(self.cursor.error(self.cursor.at, format!("a spec may have at most {most} {what}")))
    }

    fn add(&mut self, statement: Statement) {
        let block = self.block;
        let statements = &mut self.model.to_mut().blocks[block].statements;
        statements.push(statement);
        let due = self.pending.extract_if(.., |(home, _)| *home == block);
        statements.extend(due.map(|(_, rule)| Statement::Require(rule)));
    }

    fn has_line(&self, block: BlockId) -> bool {
        self.model.blocks[block].statements.iter().any(|statement| match statement {
            Statement::Line { .. } => true,
            Statement::Block(inner) => self.has_line(*inner),
            Statement::Hidden(_) | Statement::Require(_) => false,
        })
    }

    /// A sequence that begins with the next variable to be declared.
    fn sequence(&mut self, count: Expr, conditional: bool) -> Sequence {
        let model = self.model.to_mut();
        model.sequences += 1;
        let vars = model.vars.len()..model.vars.len();
        Sequence { id: model.sequences - 1, count, index: None, vars, conditional }
    }

    fn block(
        &mut self,
        turns: Sequence,
        line: usize,
        body: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<BlockId, Error> {
        let parent = self.block;
        let id = self.model.blocks.len();
        if let Some(index) = turns.index {
            self.model.to_mut().vars[index].block = id;
        }
        self.model.to_mut().blocks.push(Block { parent, line, turns, statements: Vec::new() });
        self.block = id;
        self.nested(body)?;
        self.model.to_mut().blocks[id].turns.vars.end = self.model.vars.len();
        self.block = parent;
        if id != TOP {
            self.add(Statement::Block(id));
        }
        Ok(id)
    }

    fn braces(&mut self) -> Result<(), Error> {
        self.cursor.expect("{")?;
        self.statements()?;
        self.cursor.expect("}")
    }

    fn statements(&mut self) -> Result<(), Error> {
        loop {
            self.cursor.skip_lines();
            if matches!(self.cursor.peek(), None | Some('}')) {
                return Ok(());
            }
            self.statement()?;
            if !matches!(self.cursor.peek(), None | Some('\n' | ';' | '}')) {
                return Err(self.cursor.expected("the end of the statement"));
            }
        }
    }

    fn statement(&mut self) -> Result<(), Error> {
        let start = self.cursor.start();
        let before = self.cursor;
        let line = self.cursor.line(start);
        self.statements += 1;
        self.limit(self.statements, MOST_STATEMENTS, "statements")?;
        self.operands = 0;
        match self.cursor.word() {
            Some("line") => self.line(line),
            Some("repeat") => self.repeat(line),
            Some("require") => self.require(line),
            Some("choose") => self.choose(line),
            Some("if") => self.branch(line),
            Some("const") => self.constant(),
            Some("let") => {
                let name = self.new_name()?;
                self.cursor.expect(":")?;
                let start = self.cursor.start();
                let (low, high) = self.range()?;
                let low = low.with(Op::Max, Expr::Const(0));
                let var = self.declare(name, Kind::Let, [low, high], start)?;
                self.add(Statement::Hidden(var));
                Ok(())
            }
            _ => {
                Err(before
                    .expected("`line`, `repeat`, `require`, `choose`, `if`, `let` or `const`"))
            }
        }
    }

    fn constant(&mut self) -> Result<(), Error> {
        let name = self.new_name()?.to_owned();
        self.cursor.expect("=")?;
        let start = self.cursor.start();
        let (expr, scale) = self.scalar()?;
        let value = expr.as_const();
        let value = value.ok_or_else(|| {
            self.cursor.error(start, "a constant may use only numbers and other constants")
        })?;
        self.model.to_mut().constants.push(Constant { name, value, scale });
        Ok(())
    }

    /// Reads `n` or `i in 2..n`. The index is declared in the current block.
    fn count(&mut self) -> Result<Sequence, Error> {
        let start = self.cursor.start();
        let name = self.cursor.index_name();
        let mut low = Expr::Const(1);
        if let Some(name) = name {
            self.check_new(name, start)?;
            low = self.integer()?;
            self.cursor.expect("..")?;
        }
        let high = self.unchecked_integer()?;
        let count = high.clone().with(Op::Sub, low.clone().plus(-1));
        if count.as_const().is_some_and(|count| count < 0) {
            return Err(self.cursor.error(start, "this count is negative"));
        }
        if self.model.bare_let(&count).is_none() {
            self.check_lets(&count, start, false)?;
        }
        let mut sequence = self.sequence(count, false);
        if let Some(name) = name {
            sequence.index = Some(self.declare(name, Kind::Index, [low, high], start)?);
        }
        Ok(sequence)
    }

    fn repeat(&mut self, line: usize) -> Result<(), Error> {
        let turns = self.count()?;
        let binds = self.model.bare_let(&turns.count);
        let block = self.block(turns, line, Self::braces)?;
        self.bindings.extend(binds.map(|var| (var, Some(self.block))));
        if self.has_line(block) {
            return Ok(());
        }
        Err(Error::on_line(line, "this `repeat` holds no line")
            .help("for a rule about every index, write `require all(i in 1..n, …)`"))
    }

    fn require(&mut self, line: usize) -> Result<(), Error> {
        for clause in self.clauses(Self::rule)? {
            self.add(Statement::Require(Rule { line, ..clause }));
        }
        Ok(())
    }

    fn branch(&mut self, line: usize) -> Result<(), Error> {
        let start = self.cursor.start();
        let test = self.rule(Self::disjunction)?.test;
        self.check_lets(&test, start, false)?;
        let turns = self.sequence(test.clone(), true);
        self.block(turns, line, Self::braces)?;
        let mut ahead = self.cursor;
        ahead.skip_lines();
        if ahead.eat("else") {
            self.cursor = ahead;
            let turns = self.sequence(test.negated(), true);
            self.block(turns, line, if ahead.sees("if") { Self::statement } else { Self::braces })?;
        }
        Ok(())
    }

    fn choose(&mut self, line: usize) -> Result<(), Error> {
        let start = self.cursor.start();
        let name = if self.cursor.sees("{") { "" } else { self.new_name()? };
        let one = Expr::Const(1);
        let choice = self.declare(name, Kind::Choice(Vec::new()), [one.clone(), one], start)?;
        self.add(Statement::Hidden(choice));
        self.cursor.expect("{")?;
        self.cursor.skip_lines();
        let mut tags: Vec<String> = Vec::new();
        while tags.is_empty() || !self.cursor.eat("}") {
            let start = self.cursor.start();
            let taken = Expr::Var(choice).with(Op::Equal, Expr::Const(tags.len() as i128 + 1));
            let turns = self.sequence(taken, true);
            let body = if self.cursor.sees("{") { Self::braces } else { Self::statement };
            let arm = self.block(turns, line, body)?;
            let opening = self.model.blocks[arm].statements.first().and_then(Statement::opening);
            let Some((tag, _)) = opening else {
                return Err(self
                    .cursor
                    .error(start, "each arm of a `choose` starts with a word in quotes")
                    .help("for example `line \"add\", x: 1..9`"));
            };
            let starts = |a: &str, b: &str| format!("{a} ").starts_with(&format!("{b} "));
            if let Some(other) =
                tags.iter().find(|other| starts(other, &tag) || starts(&tag, other))
            {
                return Err(self.cursor.error(
                    start,
                    format!("this arm cannot be told from the one that starts with \"{other}\""),
                ));
            }
            tags.push(tag);
            self.cursor.skip_lines();
        }
        let var = &mut self.model.to_mut().vars[choice];
        var.high = Expr::Const(tags.len() as i128);
        var.written = format!("1..{}", tags.len());
        var.kind = Kind::Choice(tags);
        Ok(())
    }
}
