//! Showing a command's outcome, and the exit code that goes with it.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use jurykit_engine::Error;
use jurykit_engine::results::{Level, Notice};
use jurykit_problem::files;
use jurykit_report::{Document, harmless};
use serde_json::{Map, Value, json};

use crate::cli::{Cli, Command};

/// All that a command yields.
#[derive(Default)]
pub struct Outcome {
    /// Results that have views of their own.
    pub documents: Vec<Document>,
    /// Bytes for standard output, such as an input or a program's output. A document that comes
    /// with them goes to standard error.
    pub data: Option<Vec<u8>>,
    /// A plain result, as text.
    pub lines: Vec<String>,
    /// The same, as JSON keys.
    pub keys: Map<String, Value>,
    /// What there is to say about a plain result.
    pub notices: Vec<Notice>,
}

impl Outcome {
    pub fn plain(lines: Vec<String>, keys: Value) -> Outcome {
        Outcome { lines, keys: keys.as_object().cloned().unwrap_or_default(), ..Outcome::default() }
    }

    pub fn data(bytes: Vec<u8>) -> Outcome {
        Outcome { data: Some(bytes), ..Outcome::default() }
    }
}

impl From<Document> for Outcome {
    fn from(document: Document) -> Outcome {
        Outcome { documents: vec![document], ..Outcome::default() }
    }
}

/// Prints an outcome and the errors met on the way, and writes the files asked for.
pub fn emit(command: &str, cli: &Cli, mut outcome: Outcome, errors: Vec<Notice>) -> ExitCode {
    let mut notices = [std::mem::take(&mut outcome.notices), errors].concat();
    if !outcome.documents.is_empty() {
        notices.extend(
            write_files(&cli.command, &outcome.documents, &notices)
                .err()
                .map(|error| error.notice("")),
        );
    }
    let mut level = outcome
        .documents
        .iter()
        .map(Document::level)
        .fold(Notice::gravest(&notices, false), Level::max);
    let printed = if cli.common.json {
        print_json(document(command, outcome, &notices))
    } else {
        print_text(outcome, &notices)
    };
    // A reader that has gone, as `head` does, is no error of ours.
    if let Some(error) = printed.err().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        notices.push(Error::Request(format!("cannot write the output: {error}")).notice(""));
        level = level.max(Level::Error);
    }
    notices.iter().for_each(say);
    ExitCode::from(match level {
        Level::Note => 0,
        Level::Warning => u8::from(cli.common.strict),
        Level::Finding => 1,
        Level::Error => 2,
        Level::Fault => 3,
    })
}

fn print_text(mut outcome: Outcome, errors: &[Notice]) -> io::Result<()> {
    // The errors go to stderr. A result that they cut short must still not look like a clean one.
    if let Some(error) =
        errors.iter().max_by_key(|error| error.level).filter(|error| error.level > Level::Warning)
    {
        outcome.documents.retain(|document| !document.is_empty());
        let cut_short =
            Notice { message: "cut short; the reason is below".to_owned(), ..error.clone() };
        outcome
            .documents
            .iter_mut()
            .filter_map(Document::notices_mut)
            .for_each(|notices| notices.push(cut_short.clone()));
    }
    let width = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let width = width
        .or(terminal_size::terminal_size().map(|(width, _)| usize::from(width.0)))
        .unwrap_or(100);
    let views = outcome.documents.iter().map(|document| document.text(width));
    let text: String =
        views.chain(outcome.lines.iter().map(|line| harmless(line) + "\n")).collect();
    match &outcome.data {
        None => anstream::stdout().write_all(text.as_bytes()),
        Some(data) => print_data(data).and_then(|()| anstream::stderr().write_all(text.as_bytes())),
    }
}

fn print_data(data: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    if stdout.is_terminal() {
        String::from_utf8_lossy(data)
            .lines()
            .try_for_each(|line| writeln!(stdout, "{}", harmless(line)))
    } else {
        stdout.write_all(data).and_then(|()| stdout.flush())
    }
}

pub fn say(notice: &Notice) {
    let _ = writeln!(anstream::stderr(), "{}", jurykit_report::notice(notice).trim_end());
}

pub fn print_json(document: Value) -> io::Result<()> {
    writeln!(io::stdout(), "{document}")
}

/// The one JSON document of a command.
pub fn document(command: &str, outcome: Outcome, notices: &[Notice]) -> Value {
    let mut document = match &outcome.documents[..] {
        // A command that failed still has the keys that readers rely on.
        [] => Document::empty(command)
            .map_or_else(|| json!({ "format": 1, "command": command }), |empty| json!(empty)),
        [one] => json!(one),
        several => json!({ "format": 1, "command": command, "documents": several }),
    };
    if let Some(data) = outcome.data.filter(|_| outcome.documents.is_empty()) {
        document["text"] = json!(String::from_utf8_lossy(&data));
    }
    for (key, value) in outcome.keys {
        document[key] = value;
    }
    let mut all = document["notices"].as_array().cloned().unwrap_or_default();
    all.extend(notices.iter().map(|notice| json!(notice)));
    if let Some(error) = notices.iter().find(|notice| notice.level >= Level::Error) {
        document["error"] = json!(error.message);
    }
    document["notices"] = json!(all);
    document
}

/// The paths of `--html` and `--csv`.
fn report_paths(command: &Command) -> [Option<&Path>; 2] {
    let (page, csv) = match command {
        Command::Stress(args) => (&args.search.page, None),
        Command::Shrink(args) => (&args.search.page, None),
        Command::Verify(args) => (&args.page, None),
        Command::Audit(args) => (&args.page, None),
        Command::Judge(args) => (&args.page, args.csv.as_deref()),
        Command::Report(args) => (&args.page, args.csv.as_deref()),
        _ => return [None; 2],
    };
    [page.html.as_deref(), csv]
}

/// `--csv a.cpp b.cpp`, with the file's name forgotten, must not cost the user `a.cpp`.
pub fn check_report_paths(command: &Command) -> Result<(), Error> {
    for path in report_paths(command).into_iter().flatten() {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_report = ["html", "htm", "csv"].iter().any(|known| extension == *known);
        if path.metadata().is_ok_and(|it| it.is_dir() || it.len() > 0 && !is_report) {
            let message = format!("{} exists and does not look like a report", files::shown(path));
            return Err(Error::Request(message)
                .with("help: name a new file, or one that ends in .html or .csv"));
        }
    }
    Ok(())
}

fn write_files(command: &Command, documents: &[Document], errors: &[Notice]) -> Result<(), Error> {
    let [html, csv] = report_paths(command);
    if let Some(path) = html {
        let mut documents = documents.to_vec();
        documents[0]
            .notices_mut()
            .into_iter()
            .for_each(|notices| notices.extend_from_slice(errors));
        files::write(path, jurykit_report::html(&documents).as_bytes())?;
    }
    if let Some(path) = csv {
        let mut judged = documents.iter().filter_map(|document| {
            if let Document::Judge(judge) = document { Some(judge) } else { None }
        });
        match (judged.next(), judged.next()) {
            (Some(judge), None) => files::write(path, jurykit_report::csv(judge).as_bytes())?,
            _ => {
                return Err(Error::Request(
                    "--csv needs the results of exactly one `judge`, whole or in shards".to_owned(),
                ));
            }
        }
    }
    Ok(())
}
