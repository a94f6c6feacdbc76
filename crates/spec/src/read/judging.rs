//! The statements that only an output spec has.

use std::ops::ControlFlow;

use super::message;
use super::pairing::Record;
use super::reader::{Reader, Step};
use crate::model::{BlockId, Derivation, Judging, SCORE_DECIMALS, VarId};
use crate::values::skip_turn;

impl Reader<'_> {
    /// Goes through the turns of an input's block again, and reads one turn of `block` in each.
    pub fn each(&mut self, block: BlockId, mirror: BlockId) -> Step {
        let followed = &self.model.blocks[mirror].turns;
        let count = self.state.count(followed);
        let whole_lists = self.state.cells[followed.vars.clone()].to_vec();
        for cell in &mut self.state.cells[followed.vars.clone()] {
            cell.end = cell.start;
        }
        for turn in 0..count {
            skip_turn(&mut self.state, mirror);
            self.pairing.tests.push(turn + 1);
            self.state.begin_turn(&self.model.blocks[block].turns);
            self.statements(block)?;
            self.pairing.tests.pop();
        }
        self.state.cells[followed.vars.clone()].copy_from_slice(&whole_lists);
        Ok(())
    }

    /// Breaks if the block ends here.
    pub fn judge(&mut self, judging: &Judging, block: BlockId) -> Step<ControlFlow<()>> {
        match judging {
            Judging::Impossible(words) => return self.claim(words, block),
            Judging::Objective { is_worse, is_better, message } => {
                let ranking = self.model.repeat_around(block);
                if self.pairing.ranked_in.contains(&ranking) {
                    return Ok(ControlFlow::Continue(()));
                }
                if self.eval(is_worse)? != 0 {
                    let message = message::written(message, None, &mut self.state);
                    return Err(self.failure(message));
                }
                if self.eval(is_better)? != 0 {
                    self.pairing.beat_jury(&message::written(message, None, &mut self.state));
                    self.pairing.ranked_in.push(ranking);
                }
            }
            Judging::Score(score) => {
                let score = self.eval(score)?;
                self.pairing.scores.push(score);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn claim(&mut self, words: &str, block: BlockId) -> Step<ControlFlow<()>> {
        let after = self.text.after_line(words);
        let claims = after.is_some();
        let jury_claims = if self.pairing.is_jury {
            self.pairing.records.push_back(Record::Claim(claims));
            claims
        } else {
            self.pairing.unpaired_in.is_none()
                && matches!(self.pairing.records.pop_front(), Some(Record::Claim(true)))
        };
        match after {
            Some(after) if jury_claims => {
                self.text = after;
                self.text.end_line();
                if self.model.has_score(block) {
                    self.pairing.scores.push(10_i128.pow(SCORE_DECIMALS));
                }
                return Ok(ControlFlow::Break(()));
            }
            Some(_) => {
                return Err(self.failure(format!("it says \"{words}\", but there is an answer")));
            }
            None if jury_claims => {
                self.pairing
                    .beat_jury(&format!("it has an answer where the jury says \"{words}\""));
                self.pairing.unpaired_in = Some(block);
                self.pairing.ranked_in.extend(self.model.rankings_around(block));
            }
            None => {}
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Gives a variable what `own` was in the jury's answer. Says whether the jury had that.
    pub fn take_from_jury(&mut self, derivation: &Derivation, own: VarId) -> bool {
        let values = if self.pairing.is_jury {
            let values = self.state.columns[own].part(self.state.list(own));
            self.pairing.records.push_back(Record::Values(values.clone()));
            values
        } else if self.pairing.unpaired_in.is_none()
            && let Some(Record::Values(values)) = self.pairing.records.pop_front()
            && values.is_text() == self.state.columns[own].is_text()
        {
            values
        } else {
            return false;
        };
        self.state.push_all(derivation.var, &values);
        self.state.note_length(derivation);
        true
    }
}
