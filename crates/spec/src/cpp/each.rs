//! `each` as C++. While the input is read, a record is kept of each turn that an `each` follows.

use super::emitter::{Emitter, Recorded};
use crate::model::{BlockId, TOP};

impl Emitter<'_> {
    fn is_followed(&self, block: BlockId) -> bool {
        self.model.blocks.iter().any(|each| each.mirror == Some(block))
    }

    fn member_name(&self, member: Recorded) -> String {
        match member {
            Recorded::Value(var) => self.name(var),
            Recorded::List(vector) => self.vector_name(vector),
            Recorded::Turns(block) => format!("records{block}"),
        }
    }

    fn members(&self, block: BlockId) -> impl Iterator<Item = Recorded> {
        self.recorded.iter().filter(move |(own, _)| *own == block).map(|(_, member)| *member)
    }

    /// The C++ for something that belongs to a turn of `block`, as seen from the current block.
    pub fn of_turn(&mut self, block: BlockId, member: Recorded) -> String {
        let name = self.member_name(member);
        if !self.model.around(self.block).any(|open| self.model.blocks[open].mirror == Some(block))
        {
            return name;
        }
        self.recorded.insert((block, member));
        format!("record{block}.{name}")
    }

    /// Inner blocks come first, since the records of outer ones hold theirs.
    pub fn declare_records(&mut self) {
        for block in (0..self.model.blocks.len()).rev() {
            if !self.is_followed(block) {
                continue;
            }
            let declaration = |member| {
                let kind = match member {
                    Recorded::Value(var) => self.type_of(var).to_owned(),
                    Recorded::List(vector) => format!("vector<{}>", self.type_of(vector.var)),
                    Recorded::Turns(inner) => format!("vector<Record{inner}>"),
                };
                format!("{kind} {};\n", self.member_name(member))
            };
            let members: String = self.members(block).map(declaration).collect();
            self.say(format!("struct Record{block} {{\n{members}}};\n"));
        }
    }

    /// Comes before the loop of a block.
    pub fn begin_records(&mut self, block: BlockId) {
        if self.is_followed(block) {
            self.say(format!("vector<Record{block}> records{block};"));
        }
    }

    /// Comes at the end of a turn.
    pub fn add_record(&mut self, block: BlockId) {
        if block != TOP && self.is_followed(block) {
            let members: Vec<_> = self.members(block).map(|it| self.member_name(it)).collect();
            self.say(format!("records{block}.push_back(Record{block}{{{}}});", members.join(", ")));
        }
    }

    pub fn each(&mut self, mirror: BlockId, body: impl FnOnce(&mut Self)) {
        let records = self.of_turn(self.model.blocks[mirror].parent, Recorded::Turns(mirror));
        self.say("tests.push_back(0);");
        self.say(format!("for (const Record{mirror}& record{mirror} : {records}) {{"));
        self.say("++tests.back();");
        if self.members(mirror).next().is_none() {
            self.say(format!("static_cast<void>(record{mirror});"));
        }
        body(self);
        self.say("}");
        self.say("tests.pop_back();");
    }
}
