//! One C++ adapter translates the call and the verdict between a program and any judge. A program
//! that is not in C++ is carried inside a launcher, which the adapter wraps in its place.

use jurykit_problem::{JuryProgram, files};

use super::Format;
use super::programs::{Code, Language, Programs, Role};

impl Programs<'_> {
    /// The program inside the adapter, as one C++ source.
    pub fn adapt(&self, code: &Code, program: &JuryProgram, role: Role) -> Vec<u8> {
        let words = |words: &[String]| {
            format!(
                "{{{}}}",
                words
                    .iter()
                    .map(|word| format!("string({})", literal(word.as_bytes())))
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        };
        let groups = self.problem.groups.iter().filter(|_| role == Role::Validator);
        let groups: Vec<_> = groups
            .map(|group| words(&[vec![group.name.clone()], group.args_for(program)].concat()))
            .collect();
        let constant = |name: &dyn std::fmt::Debug| format!("{name:?}").to_uppercase();
        let is_cms = self.format == Format::Cms;
        let settings = [
            format!("const Role role = {};", constant(&role)),
            format!("const Protocol program = {};", constant(&program.protocol)),
            format!("Protocol judge = {};", if is_cms { "CMS".to_owned() } else { constant(&self.protocol()) }),
            format!("const Words arguments = {};", words(&program.args)),
            format!("const std::vector<Words> group_arguments = {{{}}};", groups.join(", ")),
            format!("const bool may_write = {};", self.format != Format::Dmoj),
            format!("const double full_score = {:e};", program.full_score),
            format!("const bool judge_reads_points = {};", matches!(self.format, Format::Polygon | Format::Plain)),
            format!("const string score_file = \"score{}.txt\";", if self.format == Format::Icpc { "_multiplier" } else { "" }),
            "// A test's points, which the argument `worth=N` sets. Without them, a partial score is wrong.".to_owned(),
            format!("double worth = {};\n", if is_cms && self.scores_partly() { 1 } else { -1 }),
        ];
        let head =
            include_str!("templates/adapter_head.cpp").replace("@SETTINGS@", &settings.join("\n"));
        let launcher = || {
            let text = include_str!("templates/launcher.cpp");
            let text =
                text.replace("@IS_PYTHON@", &(code.language == Language::Python).to_string());
            let lines = code
                .bytes
                .split_inclusive(|&byte| byte == b'\n')
                .map(|line| format!("    {}", literal(line)));
            text.replace("@PAYLOAD@", &lines.collect::<Vec<_>>().join("\n")).into_bytes()
        };
        let body = if code.language == Language::Cpp { code.bytes.clone() } else { launcher() };
        // The directive keeps the path of a scratch folder out of a binary.
        let line = format!("#line 1 {}\n", literal(files::name(&program.source).as_bytes()));
        [head.as_bytes(), line.as_bytes(), &body, include_bytes!("templates/adapter_tail.cpp")]
            .concat()
    }
}

/// A C++ string literal. Octal escapes have a fixed length, and `?` could start a trigraph.
fn literal(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for &byte in bytes {
        match byte {
            b'\n' => text += "\\n",
            b'"' | b'\\' | b'?' => text.extend(['\\', byte.into()]),
            b' '..=b'~' => text.push(byte.into()),
            _ => text += &format!("\\{byte:03o}"),
        }
    }
    text + "\""
}
