//! `new`: a small working problem whose files teach the format.

use std::fs;

use jurykit_engine::{Error, Result};
use jurykit_problem::files;
use serde_json::json;

use crate::cli::{self, Lang};
use crate::output::Outcome;

/// The files under `templates/`, by name.
macro_rules! template {
    ($folder:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../templates/", $folder, "/", $name)))),*]
    };
}

const STANDARD: &[(&str, &str)] = template!("standard":
    "problem.toml.in" "input.spec" "statement.en.md" "samples/1.in" "samples/1.ans"
    "gen.cpp" "solutions/right.cpp" "solutions/wrong.cpp"
    "gen.py" "solutions/right.py" "solutions/wrong.py"
    "gen.rs" "solutions/right.rs" "solutions/wrong.rs"
);

const INTERACTIVE: &[(&str, &str)] = template!("interactive":
    "problem.toml.in" "input.spec" "statement.en.md" "samples/1.in"
    "interactor.cpp" "solutions/right.cpp" "solutions/wrong.cpp"
    "interactor.py" "solutions/right.py" "solutions/wrong.py"
    "interactor.rs" "solutions/right.rs" "solutions/wrong.rs"
);

pub fn new(args: &cli::New) -> Result<Outcome> {
    let (folder, shown) = (&args.name, files::shown(&args.name));
    if folder.symlink_metadata().is_ok()
        && !fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none())
    {
        return Err(
            Error::Request(format!("{shown} exists already")).with("help: choose another name")
        );
    }
    let extension = match args.lang {
        Lang::Cpp => "cpp",
        Lang::Python => "py",
        Lang::Rust => "rs",
    };
    let interactor = match args.lang {
        Lang::Cpp => r#""interactor.cpp""#,
        _ => r#"{ source = "interactor.@EXT@", twin = "interactor.cpp" }"#,
    };
    // A JSON string is a TOML one too.
    let title = json!(files::name(&std::path::absolute(folder)?)).to_string();

    let mut written = Vec::new();
    // The manifest goes last, so that a folder is a problem only once it is whole.
    for &(name, text) in (if args.interactive { INTERACTIVE } else { STANDARD }).iter().rev() {
        let language = name.rsplit('.').next().filter(|end| ["cpp", "py", "rs"].contains(end));
        if language.is_none_or(|language| language == extension) || name == "interactor.cpp" {
            let name = name.replace(".toml.in", ".toml");
            let text = text
                .replace("@INTERACTOR@", interactor)
                .replace("@EXT@", extension)
                .replace("@NAME@", &title);
            files::write(&folder.join(&name), text.as_bytes())?;
            written.insert(0, name);
        }
    }
    let mut lines = vec![format!("{shown}/")];
    lines.extend(written.iter().map(|name| format!("  {name}")));
    lines.push(format!("next: jury verify {}", shlex::try_quote(&shown).unwrap_or_default()));
    Ok(Outcome::plain(lines, json!({ "folder": shown, "files": written })))
}
