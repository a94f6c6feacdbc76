//! A small working problem to start from, whose files teach the format.

use std::fs;
use std::path::{self, Path};

use crate::{Error, Result, files};

/// Which problem to start from.
#[derive(Clone, Copy, Debug)]
pub enum Template {
    /// A solution reads an input and prints an output.
    Standard,
    /// The same with many right outputs, which an output spec describes.
    ManyAnswers,
    /// A solution talks to an interactor.
    Interactive,
    /// A solution is a function, which a grader calls.
    Grader,
    /// A solution runs twice, and the checker makes its second input.
    TwoPass,
    /// Contestants send outputs, which an output spec scores.
    OutputOnly,
}

/// The language of a new problem's programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// C++.
    Cpp,
    /// Python.
    Python,
    /// Rust.
    Rust,
    /// Java, which not every template has.
    Java,
}

/// The files under `templates/`, each as its name and its text.
macro_rules! files_in {
    ($folder:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!("../templates/", $folder, "/", $name)))),*]
    };
}

const STANDARD: &[(&str, &str)] = files_in!("standard":
    "problem.toml.in" "input.spec" "statement.en.md" "samples/1.in" "samples/1.ans"
    "gen.cpp" "solutions/right.cpp" "solutions/wrong.cpp"
    "gen.py" "solutions/right.py" "solutions/wrong.py"
    "gen.rs" "solutions/right.rs" "solutions/wrong.rs"
);

const MANY_ANSWERS: &[(&str, &str)] = files_in!("many-answers":
    "problem.toml.in" "input.spec" "output.spec" "statement.en.md" "samples/1.in" "samples/1.ans"
    "solutions/right.cpp" "solutions/wrong.cpp"
    "solutions/right.py" "solutions/wrong.py"
    "solutions/right.rs" "solutions/wrong.rs"
);

const INTERACTIVE: &[(&str, &str)] = files_in!("interactive":
    "problem.toml.in" "input.spec" "statement.en.md" "samples/1.in"
    "interactor.cpp" "solutions/right.cpp" "solutions/wrong.cpp"
    "interactor.py" "solutions/right.py" "solutions/wrong.py"
    "interactor.rs" "solutions/right.rs" "solutions/wrong.rs"
);

const GRADER: &[(&str, &str)] = files_in!("grader":
    "problem.toml.in" "input.spec" "statement.en.md" "samples/1.in" "samples/1.ans"
    "graders/grader.cpp" "graders/solution.h" "solutions/right.cpp" "solutions/wrong.cpp"
    "graders/grader.py" "solutions/right.py" "solutions/wrong.py"
    "graders/grader.rs" "solutions/right.rs" "solutions/wrong.rs"
    "graders/grader.java" "solutions/right.java" "solutions/wrong.java"
);

const TWO_PASS: &[(&str, &str)] = files_in!("two-pass":
    "problem.toml.in" "input.spec" "statement.en.md" "samples/1.in"
    "checker.cpp" "solutions/right.cpp" "solutions/wrong.cpp"
    "checker.py" "solutions/right.py" "solutions/wrong.py"
    "checker.rs" "solutions/right.rs" "solutions/wrong.rs"
);

const OUTPUT_ONLY: &[(&str, &str)] = files_in!("output-only":
    "problem.toml.in" "input.spec" "output.spec" "statement.en.md" "samples/1.in" "samples/1.ans"
    "tests/pairs.in" "tests/halves.in" "solutions/by-hand/pairs.out" "solutions/by-hand/halves.out"
    "solutions/right.cpp" "solutions/right.py" "solutions/right.rs"
);

impl Template {
    fn files(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Template::Standard => STANDARD,
            Template::ManyAnswers => MANY_ANSWERS,
            Template::Interactive => INTERACTIVE,
            Template::Grader => GRADER,
            Template::TwoPass => TWO_PASS,
            Template::OutputOnly => OUTPUT_ONLY,
        }
    }
}

impl Language {
    const ALL: [Language; 4] = [Language::Cpp, Language::Python, Language::Rust, Language::Java];

    /// Its name in the table of languages.
    fn id(self) -> &'static str {
        match self {
            Language::Cpp => "cpp",
            Language::Python => "python",
            Language::Rust => "rust",
            Language::Java => "java",
        }
    }

    fn extension(self) -> &'static str {
        match self {
            Language::Cpp => "cpp",
            Language::Python => "py",
            Language::Rust => "rs",
            Language::Java => "java",
        }
    }

    fn owns(self, file: &str) -> bool {
        file.ends_with(&format!(".{}", self.extension()))
            || (self == Language::Cpp && file.ends_with(".h"))
    }

    fn needs(self, file: &str) -> bool {
        let is_shared = !Language::ALL.iter().any(|language| language.owns(file));
        // In another language, the interactor in C++ is the twin.
        self.owns(file) || is_shared || file == "interactor.cpp"
    }
}

/// Writes a new problem into a folder that is empty or not there yet. Returns its files' names.
pub fn write(folder: &Path, template: Template, language: Language) -> Result<Vec<String>> {
    let is_empty = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    if folder.symlink_metadata().is_ok() && !is_empty {
        return Err(Error::new(folder, "it exists already").help("choose another name".to_owned()));
    }
    if !template.files().iter().any(|(name, _)| language.owns(name)) {
        let message = format!("this kind of problem has no template in {}", language.id());
        let help = "start in another language; any program can be replaced later".to_owned();
        return Err(Error::new(folder, message).help(help));
    }
    let absolute = path::absolute(folder).map_err(|error| Error::new(folder, error))?;
    // A JSON string is a TOML one too.
    let title = serde_json::Value::from(files::name(&absolute)).to_string();
    let interactor = match language {
        Language::Cpp => r#""interactor.cpp""#,
        _ => r#"{ source = "interactor.@EXT@", twin = "interactor.cpp" }"#,
    };
    let grader = match language {
        Language::Cpp => r#"["graders/grader.cpp", "graders/solution.h"]"#,
        _ => r#"["graders/grader.@EXT@"]"#,
    };

    let mut written = Vec::new();
    // The manifest goes last, so that a folder is a problem only once it is whole.
    for (name, text) in template.files().iter().rev().filter(|(name, _)| language.needs(name)) {
        let name = name.replace(".toml.in", ".toml");
        let text = text
            .replace("@INTERACTOR@", interactor)
            .replace("@GRADER@", grader)
            .replace("@LANGUAGE@", language.id())
            .replace("@EXT@", language.extension())
            .replace("@NAME@", &title);
        files::write(&folder.join(&name), text.as_bytes())?;
        written.insert(0, name);
    }
    Ok(written)
}
