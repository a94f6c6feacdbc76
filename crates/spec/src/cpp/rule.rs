//! Rules, objectives and their messages as C++.

use super::emitter::{Emitter, literal};
use crate::model::{BlockId, Expr, Judging, Message, Op, Over, Part, Rule, Shown, ValueType};

impl Emitter<'_> {
    /// `prefix` may make it conditional.
    pub fn require(&mut self, prefix: &str, rule: &Rule) {
        let Some(message) = &rule.message else {
            let test = self.argument(&rule.test);
            return self.say(format!("{prefix}require({test}, {});", literal(&rule.written)));
        };
        let does_not_hold = format!("`{}` does not hold", rule.written);
        let check = |this: &mut Self, test, place: Option<&str>| {
            let test = this.argument(test);
            let message = match message {
                Message::Written(parts) => this.written(parts, place),
                Message::Default(values) => this.with_values(&does_not_hold, values, place),
            };
            this.say(format!("{prefix}if (!({test})) {{\nreject({message});\n}}"));
        };
        match rule.test.as_fold(Op::And) {
            Some(all) if prefix.is_empty() => {
                self.each_place(all.lists, |this| check(this, all.term, Some("place")));
            }
            _ if prefix.is_empty() => {
                self.each_index(&rule.test, |this, test| check(this, test, None))
            }
            _ => check(self, &rule.test, None),
        }
    }

    /// Writes `all(i in …, X)` as loops around what `check` writes for `X`.
    fn each_index<'e>(&mut self, test: &'e Expr, check: impl FnOnce(&mut Self, &'e Expr)) {
        let ranges = test.ranges_of_all();
        for fold in &ranges {
            let Over::Range { local, low, high } = &fold.over else { continue };
            let [low, high] = [low, high].map(|end| self.argument(end));
            let index = format!("index{local}");
            self.say(format!(
                "for (Int {index} = {low}, last = {high}; {index} <= last; ++{index}) {{"
            ));
            self.loops += 1;
        }
        check(self, ranges.last().map_or(test, |innermost| &innermost.body));
        self.loops -= ranges.len();
        ranges.iter().for_each(|_| self.say("}"));
    }

    /// A claim opens a brace, which the end of its block has to close.
    pub fn judge(&mut self, judging: &Judging, block: BlockId) {
        match judging {
            Judging::Impossible(words) => {
                self.folds += 1;
                let claim = format!("claim{}", self.folds);
                self.say(format!("const Claim {claim}({});", literal(words)));
                if self.model.has_score(block) {
                    self.say(format!("if ({claim}.is_made) add_score(WHOLE_SCORE);"));
                }
                for ranking in self.model.rankings_around(block) {
                    self.say(format!("if (is_unpaired) is_ranked{ranking} = true;"));
                }
                self.say(format!("if (!{claim}.is_made) {{"));
            }
            Judging::Objective { is_worse, is_better, message } => {
                let ranking = self.model.repeat_around(block);
                self.rankings.insert(ranking);
                let is_ranked = format!("is_ranked{ranking}");
                let message = self.written(message, None);
                let is_worse = self.expression(is_worse);
                let is_better = self.expression(is_better);
                self.say(format!("if (!{is_ranked} && {is_worse}) {{\nreject({message});\n}}"));
                self.say(format!("if (!{is_ranked} && {is_better}) {{\nbeat_jury({message});"));
                self.say(format!("{is_ranked} = true;\n}}"));
            }
            Judging::Score(score) => {
                self.gives_scores = true;
                let score = self.argument(score);
                self.say(format!("add_score({score});"));
            }
        }
    }

    fn written(&mut self, parts: &[Part], place: Option<&str>) -> String {
        let mut pieces = vec!["string()".to_owned()];
        for part in parts {
            match part {
                Part::Words(words) if words.is_empty() => {}
                Part::Words(words) => pieces.push(literal(words)),
                Part::Value(shown) => {
                    pieces.push(self.shown(shown, place).unwrap_or_else(|| literal("?")))
                }
            }
        }
        pieces.join(" + ")
    }

    fn with_values(&mut self, start: &str, values: &[Shown], place: Option<&str>) -> String {
        let mut pieces = vec![format!("string({})", literal(start))];
        if let Some(place) = place {
            pieces.push(format!("\" at place \" + shown({place})"));
        }
        let mut lead = ", where";
        for shown in values {
            if let Some(value) = self.shown(shown, place) {
                pieces.extend([literal(&format!("{lead} {} = ", shown.written)), value]);
                lead = ",";
            }
        }
        pieces.join(" + ")
    }

    /// `None` if it has lists, and there is no place to take them at.
    fn shown(&mut self, shown: &Shown, place: Option<&str>) -> Option<String> {
        let outer_items = self.current_items.len();
        if !shown.lists.is_empty() {
            self.take_items_at(&shown.lists, place?);
        }
        let value = self.term(&shown.term);
        self.current_items.truncate(outer_items);
        Some(match shown.value_type {
            ValueType::Number(0) => format!("shown(Int({value}))"),
            ValueType::Number(scale) => format!("shown({value}, {scale})"),
            ValueType::Text => format!("shown({value})"),
            ValueType::Truth => format!("(({value}) ? \"true\" : \"false\")"),
        })
    }
}
