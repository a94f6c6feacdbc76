//! The validator as one C++11 program.

mod emitter;
mod expression;
mod statement;

use self::emitter::Emitter;
pub(crate) use self::emitter::Group;
use crate::constructs;
use crate::ids::TOP;
use crate::model::Model;

/// A head, and then parts. Each part starts with a line of `//?` and some words, and is included
/// only if the code after it uses one of those.
const SUPPORT: &str = include_str!("support.hpp");

pub(crate) fn emit(model: &Model, accept: i32, reject: i32, groups: &[Group]) -> String {
    let constructs = constructs::ALL.map(|syntax| syntax.cpp_support);
    let support = SUPPORT
        .replace("@CONSTRUCTS@", &constructs.join("\n"))
        .replace("@ACCEPT@", &accept.to_string())
        .replace("@REJECT@", &reject.to_string());
    let mut parts = support.split("\n//? ");
    let head = parts.next().unwrap_or_default();
    let parts: Vec<_> = parts.filter_map(|part| part.split_once('\n')).collect();

    let mut code = main_function(model, groups);
    // Backwards, since a part may itself use those before it.
    for (words, part) in parts.into_iter().rev() {
        if words.split(' ').any(|word| code.contains(word)) {
            code = format!("{part}\n{code}");
        }
    }
    format!("{head}\n{code}")
}

fn main_function(model: &Model, groups: &[Group]) -> String {
    let mut emitter = Emitter::new(model, groups);
    // The first pass finds out which values and lists the second has to keep.
    emitter.statements(TOP);
    emitter.discard_code();
    if groups.is_empty() {
        emitter.say("int main() {");
    } else {
        emitter.say("int main(int argc, char** argv) {");
        emitter.say(r#"const string group = option(argc, argv, "--group");"#);
    }
    emitter.statements(TOP);
    emitter.say("read_end_of_input();");
    emitter.say("return ACCEPT;");
    emitter.say("}");
    indent(&emitter.code)
}

fn indent(code: &str) -> String {
    let mut out = String::new();
    let mut depth = 0;
    for line in code.lines() {
        depth -= usize::from(line.starts_with('}'));
        out += &format!("{}{line}\n", "    ".repeat(depth));
        depth += usize::from(line.ends_with('{'));
    }
    out
}
