//! A program's `build` and `run` scripts.
//!
//! jurykit runs no scripts. Most only compile one source or start it, which jurykit can do in its
//! own way. This tells those from the ones that do more.

use crate::import::package::{name, stem_and_extension};

const COMPILERS: [&str; 11] = [
    "cc",
    "c++",
    "gcc",
    "g++",
    "clang",
    "clang++",
    "$CXX",
    "${CXX:-g++}",
    "${CXX:-c++}",
    "rustc",
    "javac",
];
const INTERPRETERS: [&str; 4] = ["python", "python3", "pypy3", "java"];
/// The starts of compilers' flags that do not change what a correct program does.
#[rustfmt::skip]
const HARMLESS_FLAGS: [&str; 21] = [
    "-O", "-W", "-w", "-g", "-l", "-std", "--std", "-ansi", "-pedantic", "-pipe", "-pthread",
    "-static", "-march", "-fstack-protector", "-fPI", "--edition", "-mtune", "-flto",
    "-fmax-errors", "-fdiagnostics", "-fno-asm",
];
/// The ways in which a script passes its own arguments on, all of them and unchanged.
const FORWARDINGS: [&str; 4] = ["$@", "${@}", "$*", "$1 $2 $3 ${@:4}"];
/// A script may also pass on only its first few.
const POSITIONS: [&str; 9] = ["$1", "$2", "$3", "$4", "$5", "$6", "$7", "$8", "$9"];

/// What some scripts come to.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Recipe<'s> {
    /// The sources that they name.
    pub sources: Vec<&'s str>,
    /// What `-D` defines: `NAME` or `NAME=VALUE`.
    pub macros: Vec<String>,
    /// How many arguments reach the program, if not all.
    pub most_args: Option<usize>,
}

/// Reads the text of `build` followed by that of `run`. The error is a command that does more than
/// to compile or start one of the program's `sources`.
pub(super) fn read<'s>(scripts: &str, sources: &[&'s str]) -> Result<Recipe<'s>, String> {
    let mut reader =
        Reader { sources, recipe: Recipe::default(), products: Vec::new(), has_started: false };
    // A `build` may hold the text of `run`, with its dollars escaped.
    let text = scripts.replace("\\\n", " ").replace("\\$", "$");
    for line in text.lines().map(str::trim).filter(|line| !line.starts_with('#')) {
        let is_plain = with_own_folder_as_dot(line).is_some_and(|line| {
            let commands = line.split("&&").flat_map(|commands| commands.split(';'));
            commands.map(shlex::split).all(|words| words.is_some_and(|it| reader.command(&it)))
        });
        if !is_plain {
            return Err(line.to_owned());
        }
    }
    Ok(reader.recipe)
}

/// Replaces `$(dirname "$0")` and the like. Nothing, if the line substitutes any other command.
fn with_own_folder_as_dot(line: &str) -> Option<String> {
    let inner = match (line.find("$("), line.find('`')) {
        (Some(start), _) => line.get(start..=line.rfind(')')?)?,
        (None, Some(start)) => &line[start..=line.rfind('`')?],
        (None, None) => return Some(line.to_owned()),
    };
    let is_own_folder = inner.contains("dirname") && inner.contains('0') && !inner.contains("$1");
    is_own_folder.then(|| line.replace(inner, "."))
}

struct Reader<'a, 's> {
    sources: &'a [&'s str],
    recipe: Recipe<'s>,
    /// The names of the files that compilers have made.
    products: Vec<String>,
    has_started: bool,
}

impl Reader<'_, '_> {
    /// Takes note of a command, and returns whether it is a plain one. So do the methods below.
    fn command(&mut self, words: &[String]) -> bool {
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        match words[..] {
            [] | ["set", ..] | ["exit"] | ["exit", "$?"] | ["chmod", ..] | ["EOF"] => true,
            ["cat", ..] => words.concat().replace("<<EOF", "") == "cat>run",
            // Whatever follows the program decides the exit status in its place.
            _ if self.has_started => false,
            ["exit", "0"] | ["cd", _] | ["true"] => true,
            [assignment] if assignment.ends_with("=.") => true,
            ["cp" | "mv" | "ln", .., from, to] => name(to) == "run" && self.is_program(from),
            [tool, ref args @ ..] if COMPILERS.contains(&name(tool)) => self.compile(args),
            ["exec", ref rest @ ..] => self.start(rest),
            _ => self.start(&words),
        }
    }

    fn compile(&mut self, args: &[&str]) -> bool {
        let mut args = args.iter().copied();
        while let Some(arg) = args.next() {
            if arg == "-o" {
                self.products.extend(args.next().map(|product| name(product).to_owned()));
            } else if let Some(definition) = arg.strip_prefix("-D") {
                self.recipe.macros.push(definition.to_owned());
            } else if !is_harmless_argument(arg) && !self.note_source(arg) {
                return false;
            }
        }
        true
    }

    fn start(&mut self, words: &[&str]) -> bool {
        self.has_started = true;
        let mut rest = words;
        if let [tool, after @ ..] = rest
            && INTERPRETERS.contains(&name(tool))
        {
            rest = match after {
                ["-cp", _, after @ ..] | ["-u" | "-B", after @ ..] => after,
                _ => after,
            };
        }
        let [program, args @ ..] = rest else {
            return false;
        };
        if POSITIONS.starts_with(args) {
            self.recipe.most_args = Some(args.len());
        } else if !FORWARDINGS.contains(&args.join(" ").as_str()) {
            return false;
        }
        self.is_program(program)
    }

    fn is_program(&mut self, word: &str) -> bool {
        let word = name(word);
        word == "a.out" || self.products.iter().any(|made| made == word) || self.note_source(word)
    }

    /// Java starts a source by the name of its class.
    fn note_source(&mut self, word: &str) -> bool {
        let is_named = |source: &&str| match stem_and_extension(source) {
            (class, "java") if class == word => true,
            _ => name(source) == name(word),
        };
        let Some(source) = self.sources.iter().copied().find(is_named) else {
            return false;
        };
        if !self.recipe.sources.contains(&source) {
            self.recipe.sources.push(source);
        }
        true
    }
}

/// A pattern such as `*.cpp` names the sources that would be taken with no script.
fn is_harmless_argument(arg: &str) -> bool {
    let is_harmless_flag = HARMLESS_FLAGS.iter().any(|start| arg.starts_with(start));
    is_harmless_flag || ["-I.", "-I./", "-s"].contains(&arg) || name(arg).starts_with("*.")
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCES: [&str; 3] = ["v/check.cpp", "v/check.py", "v/Check.java"];

    #[test]
    fn scripts_that_only_compile_or_start_a_source_name_it() {
        for (scripts, source) in [
            ("#!/bin/sh\nset -e\ng++ -O2 -std=gnu++17 check.cpp \\\n -o run # fast", "v/check.cpp"),
            ("cd \"$(dirname \"$0\")\" && c++ -o a check.cpp\nexec ./a \"$@\"", "v/check.cpp"),
            ("here=`dirname $0`\npython3 \"$here/check.py\" $1 $2 $3\nexit $?", "v/check.py"),
            ("cat > run <<EOF\npypy3 check.py \"\\$@\"\nEOF\nchmod +x run", "v/check.py"),
            ("cp check.py run; chmod +x run", "v/check.py"),
            ("javac Check.java\njava -cp $(dirname $0) Check \"$@\"", "v/Check.java"),
        ] {
            assert_eq!(read(scripts, &SOURCES).unwrap().sources, [source], "{scripts}");
        }
        let recipe = read("g++ -DN=5 -DJUDGE check.cpp -o run", &SOURCES).unwrap();
        assert_eq!(recipe.macros, ["N=5", "JUDGE"]);
    }

    #[test]
    fn scripts_that_do_more_are_refused() {
        for scripts in [
            "python3 check.py \"$@\" strict",
            "python3 check.py $2 $1 $3",
            "python3 check.py \"$@\" > log",
            "python3 check.py \"$@\"\nexit 0",
            "python3 check.py \"$@\" && exit 42",
            "python2 check.py \"$@\"",
            "tr a b | python3 check.py \"$@\"",
            "python3 check.py $(cat flags)",
            "EPS=1 python3 check.py \"$@\"",
            "g++ -funsigned-char check.cpp -o run",
            "sed -i s/a/b/ check.cpp",
            "./prebuilt \"$@\"",
            "make ) $(",
        ] {
            assert!(read(scripts, &SOURCES).is_err(), "{scripts}");
        }
    }
}
