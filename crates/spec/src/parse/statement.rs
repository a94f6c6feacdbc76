//! Statements and blocks.

use super::parser::{LetBinding, MOST_STATEMENTS, Parser, Reading};
use crate::error::Error;
use crate::model::{
    Block, BlockId, Constant, Expr, Judging, Kind, Message, Model, Op, Rule, Sequence, Statement,
    TOP, VarId,
};

pub(crate) fn spec(text: &str) -> Result<Model, Error> {
    let mut parser = Parser::of_spec(text)?;
    let once = parser.new_sequence(Expr::Const(1));
    parser.block(once, 1, Parser::statements)?;
    parser.finish(0)?;
    if !parser.has_line(TOP) {
        return Err(Error::on_line(1, "the spec describes no line")
            .help("start with something like `line n: 1..100`"));
    }
    Ok(parser.model.into_owned())
}

impl Parser<'_> {
    /// Checks the end of the text, and that each `let` from `first_var` on is told.
    pub fn finish(&self, first_var: VarId) -> Result<(), Error> {
        if self.cursor.peek().is_some() {
            return Err(self.error(self.cursor.ahead().at, "this `}` closes nothing"));
        }
        for (id, var) in self.model.vars.iter().enumerate().skip(first_var) {
            let is_told = self.let_bindings.iter().any(|binding| binding.var == id);
            if matches!(var.kind, Kind::Let) && !is_told {
                let message = format!("nothing in the input tells `{}`", var.name);
                return Err(Error::on_line(var.line, message)
                    .help("use it as a length or a count, or make it a `const`"));
            }
        }
        Ok(())
    }

    /// Adds a statement to the current block, and then the rules of fields that it completes.
    pub fn add(&mut self, statement: Statement) {
        let block = self.block;
        let statements = &mut self.model.to_mut().blocks[block].statements;
        statements.push(statement);
        let due = self.field_rules.extract_if(.., |placed| placed.block == block);
        statements.extend(due.map(|placed| Statement::Require(placed.rule)));
    }

    fn has_line(&self, block: BlockId) -> bool {
        self.model.blocks[block].statements.iter().any(|statement| match statement {
            Statement::Line { .. } => true,
            Statement::Block(inner) => self.has_line(*inner),
            Statement::Judge(judging) => matches!(judging, Judging::Impossible(_)),
            Statement::Hidden(_) | Statement::Require(_) | Statement::Derive(_) => false,
        })
    }

    /// A sequence that begins with the next variable to be declared.
    pub fn new_sequence(&mut self, count: Expr) -> Sequence {
        let model = self.model.to_mut();
        let id = model.sequences;
        model.sequences += 1;
        let next_var = model.vars.len();
        Sequence { id, count, index: None, vars: next_var..next_var, is_conditional: false }
    }

    /// A sequence that has one turn if a condition holds, and otherwise none.
    fn new_branch(&mut self, condition: Expr) -> Sequence {
        Sequence { is_conditional: true, ..self.new_sequence(condition) }
    }

    pub fn block(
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
        self.model.to_mut().blocks.push(Block {
            parent,
            line,
            turns,
            statements: Vec::new(),
            mirror: None,
        });
        self.block = id;
        self.nested(body)?;
        self.model.to_mut().blocks[id].turns.vars.end = self.model.vars.len();
        self.block = parent;
        if id != TOP {
            self.add(Statement::Block(id));
        }
        Ok(id)
    }

    pub fn braces(&mut self) -> Result<(), Error> {
        self.cursor.expect("{")?;
        self.statements()?;
        self.cursor.expect("}")
    }

    pub fn statements(&mut self) -> Result<(), Error> {
        loop {
            self.cursor.skip_lines();
            if matches!(self.cursor.peek(), None | Some('}')) {
                return Ok(());
            }
            self.statement()?;
            if !self.cursor.is_at_end_of_statement() {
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
        self.parts = 0;
        let word = self.cursor.word();
        self.may_derive = !matches!(word, Some("line" | "repeat" | "const"));
        match word {
            Some("line") => self.line(line),
            Some("repeat") => self.repeat(line),
            Some("require") => self.require(line),
            Some("choose") => self.choose(line),
            Some("if") => self.if_else(line),
            Some("const") => self.constant(),
            Some("let") if self.declares_a_count() => self.unstated_count(),
            Some("let") => self.named_value(),
            _ if self.reading == Reading::Output => self.statement_of_output(word, before),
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
        let number = self.scalar()?;
        let Some(value) = number.expr.as_const() else {
            return Err(self.error(start, "a constant may use only numbers and other constants"));
        };
        self.model.to_mut().constants.push(Constant { name, value, scale: number.scale });
        Ok(())
    }

    fn declares_a_count(&self) -> bool {
        let mut ahead = self.cursor;
        ahead.word();
        !["=", "[", ","].iter().any(|sign| ahead.sees(sign))
    }

    fn unstated_count(&mut self) -> Result<(), Error> {
        self.may_derive = false;
        let name = self.new_name()?;
        self.cursor.expect(":")?;
        let start = self.cursor.start();
        let low = self.integer()?.raised_to(0);
        self.cursor.expect("..")?;
        let high = self.integer()?;
        let var = self.declare(name, Kind::Let, [low, high], start)?;
        self.add(Statement::Hidden(var));
        Ok(())
    }

    /// Reads `n` or `i in 2..n`. The index is declared in the current block.
    pub fn count(&mut self) -> Result<Sequence, Error> {
        let start = self.cursor.start();
        let index_name = self.cursor.index_name();
        let mut low = Expr::Const(1);
        if let Some(name) = index_name {
            self.check_new(name, start)?;
            low = self.integer()?;
            self.cursor.expect("..")?;
        }
        let high = self.count_or_length()?;
        let count = high.clone().with(Op::Sub, low.clone().plus(-1));
        if count.as_const().is_some_and(|count| count < 0) {
            return Err(self.error(start, "this count is negative"));
        }
        if self.model.bare_let(&count).is_none() {
            self.check_lets_are_bound(&count, start)?;
        }
        let mut sequence = self.new_sequence(count);
        if let Some(name) = index_name {
            sequence.index = Some(self.declare(name, Kind::Index, [low, high], start)?);
        }
        Ok(sequence)
    }

    fn repeat(&mut self, line: usize) -> Result<(), Error> {
        let turns = self.count()?;
        let told_let = self.model.bare_let(&turns.count);
        let block = self.block(turns, line, Self::braces)?;
        if let Some(var) = told_let {
            self.let_bindings.push(LetBinding { var, sure_in: Some(self.block) });
        }
        if self.has_line(block) {
            return Ok(());
        }
        Err(Error::on_line(line, "this `repeat` holds no line")
            .help("for a rule about every index, write `require all(i in 1..n, …)`"))
    }

    fn require(&mut self, line: usize) -> Result<(), Error> {
        let mut first_unexplained = self.model.blocks[self.block].statements.len();
        loop {
            // Each is added at once, so that it is checked before the next one's lists are made.
            self.joined_clauses(|parser, level| {
                let clause = parser.rule(level)?;
                parser.add(Statement::Require(Rule { line, ..clause }));
                Ok(())
            })?;
            if self.cursor.eat("else") {
                let message = Message::Written(self.message()?);
                let statements = &mut self.model.to_mut().blocks[self.block].statements;
                for statement in &mut statements[first_unexplained..] {
                    if let Statement::Require(rule) = statement {
                        rule.message = Some(message.clone());
                    }
                }
                first_unexplained = statements.len();
            }
            if !self.cursor.eat(",") {
                return Ok(());
            }
        }
    }

    fn if_else(&mut self, line: usize) -> Result<(), Error> {
        let start = self.cursor.start();
        let test = self.rule(Self::disjunction)?.test;
        self.check_lets_are_bound(&test, start)?;
        let then = self.new_branch(test.clone());
        self.block(then, line, Self::braces)?;
        let mut ahead = self.cursor;
        ahead.skip_lines();
        if ahead.eat("else") {
            self.cursor = ahead;
            let otherwise = self.new_branch(test.negated());
            let body = if self.cursor.sees("if") { Self::statement } else { Self::braces };
            self.block(otherwise, line, body)?;
        }
        Ok(())
    }

    fn choose(&mut self, line: usize) -> Result<(), Error> {
        let start = self.cursor.start();
        let name = if self.cursor.sees("{") { "" } else { self.new_name()? };
        // Its tags and its upper bound are filled in once the arms have been read.
        let bounds = [Expr::Const(1), Expr::Const(1)];
        let choice = self.declare(name, Kind::Choice(Vec::new()), bounds, start)?;
        self.add(Statement::Hidden(choice));
        self.cursor.expect("{")?;
        self.cursor.skip_lines();
        let mut tags: Vec<String> = Vec::new();
        while tags.is_empty() || !self.cursor.eat("}") {
            let is_taken = Expr::Var(choice).with(Op::Equal, Expr::Const(tags.len() as i128 + 1));
            tags.push(self.arm(is_taken, &tags, line)?);
            self.cursor.skip_lines();
        }
        let var = &mut self.model.to_mut().vars[choice];
        var.high = Expr::Const(tags.len() as i128);
        var.written = format!("1..{}", tags.len());
        var.kind = Kind::Choice(tags);
        Ok(())
    }

    /// Reads one arm of a `choose`, and gives its tag: the words that it starts with.
    fn arm(&mut self, is_taken: Expr, other_tags: &[String], line: usize) -> Result<String, Error> {
        let start = self.cursor.start();
        let turns = self.new_branch(is_taken);
        let body = if self.cursor.sees("{") { Self::braces } else { Self::statement };
        let arm = self.block(turns, line, body)?;
        let first = self.model.blocks[arm].statements.first();
        let Some(tag) = first.and_then(Statement::opening_words) else {
            return Err(self
                .error(start, "each arm of a `choose` starts with a word in quotes")
                .help("for example `line \"add\", x: 1..9`"));
        };
        let clashes =
            |other: &&String| starts_with_words(other, &tag) || starts_with_words(&tag, other);
        if let Some(other) = other_tags.iter().find(clashes) {
            let message =
                format!("this arm cannot be told from the one that starts with \"{other}\"");
            return Err(self.error(start, message));
        }
        Ok(tag)
    }
}

fn starts_with_words(text: &str, words: &str) -> bool {
    text.strip_prefix(words).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
}
