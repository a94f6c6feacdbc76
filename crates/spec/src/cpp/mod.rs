//! The validator, or the checker, as one C++11 program.

mod derivation;
mod each;
mod emitter;
mod expression;
mod field;
mod rule;
mod statement;

use self::emitter::Emitter;
pub(crate) use self::emitter::Group;
use crate::constructs;
use crate::model::{Model, TOP};

/// A head, and then parts. Each part starts with a line of `//?` and some words, and is included
/// only if the code after it uses one of those.
const SUPPORT: &str = include_str!("support.hpp");
/// The parts that only a checker has.
const OUTPUTS: &str = include_str!("outputs.hpp");
/// What the head has of its own in each kind of program.
const VALIDATOR: &str = include_str!("validator.hpp");
const CHECKER: &str = include_str!("checker.hpp");

const ABOUT_VALIDATOR: &str = "\
// Checks one test input, read from stdin. Made by jurykit from the problem's input spec.
// `--group NAME` adds the conditions of that group of tests. The format itself is in main().";
const ABOUT_CHECKER: &str = "\
// Checks an output. Made by jurykit from the problem's input and output specs, which are in main().
// Called as `checker INPUT OUTPUT ANSWER`, it answers with testlib's exit codes.";

pub(crate) fn validator(model: &Model, accept: i32, reject: i32, groups: &[Group]) -> String {
    let main = Emitter::new(model, groups).write(|emitter| {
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
    });
    let head =
        VALIDATOR.replace("@ACCEPT@", &accept.to_string()).replace("@REJECT@", &reject.to_string());
    format!("{ABOUT_VALIDATOR}\n\n{}", with_support(&main, &head, ""))
}

pub(crate) fn checker(model: &Model) -> String {
    let (of_input, of_output) =
        model.blocks[TOP].statements.split_at(model.first_statement_of_output());
    let main = Emitter::new(model, &[]).write(|emitter| {
        emitter.declare_records();
        emitter.say("int main(int argc, char* argv[]) {");
        emitter.say("const vector<const char*> paths = paths_in(argc, argv);");
        emitter.say("begin_reading(INPUT, paths[0]);");
        emitter.some_statements(TOP, of_input);
        emitter.say("read_end_of_input();");
        emitter.say("const auto follow_output_spec = [&]() {");
        emitter.is_in_output = true;
        emitter.some_statements(TOP, of_output);
        emitter.is_in_output = false;
        emitter.say("take_end_of_output();");
        emitter.say("};");
        for (reading, path) in [("ANSWER", 2), ("OUTPUT", 1)] {
            emitter.say(format!("begin_reading({reading}, paths[{path}]);"));
            emitter.say("follow_output_spec();");
        }
        emitter.say("finish_unless_beaten();");
        if emitter.gives_scores {
            emitter.say("finish_with_score();");
        }
        emitter.say(r#"quit(0, "ok", "accepted", "all rules hold");"#);
        emitter.say("}");
    });
    format!("{ABOUT_CHECKER}\n\n{}", with_support(&main, CHECKER, OUTPUTS))
}

fn with_support(main: &str, own_head: &str, own_parts: &str) -> String {
    let constructs = constructs::ALL.map(|syntax| syntax.cpp_support);
    let support = SUPPORT
        .replace("@PROGRAM@", own_head)
        .replace("@CONSTRUCTS@", &constructs.join("\n"))
        .replace(
            "@OUTPUTS@\n",
            &if own_parts.is_empty() { String::new() } else { format!("{own_parts}\n") },
        );
    let mut parts = support.split("\n//? ");
    let head = parts.next().unwrap_or_default();
    let parts: Vec<_> = parts.filter_map(|part| part.split_once('\n')).collect();

    let mut code = indent(main);
    // Backwards, since a part may itself use those before it.
    for (words, part) in parts.into_iter().rev() {
        if words.split(' ').any(|word| code.contains(word)) {
            code = format!("{part}\n{code}");
        }
    }
    format!("{head}\n{code}")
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
