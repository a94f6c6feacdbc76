//! A booklet as a PDF. `typst` reads the booklet's XHTML as data, so no text in it can be code.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fmt, fs, io};

use jurykit_problem::{files, unfinished};
use jurykit_text::escape_html;

use crate::booklet::Booklet;
use crate::contents::Contents;
use crate::image::Image;
use crate::words::{Words, without_region};

const TEMPLATE: &str = include_str!("../templates/booklet.typ");
const MATHS: &str = include_str!("../templates/maths.typ");

/// Why there is no PDF.
#[derive(Debug)]
pub enum PdfError {
    /// `typst` is not on the `PATH`.
    NotInstalled,
    /// `typst` could not be given its files, or has refused them.
    Failed(String),
}

impl fmt::Display for PdfError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            PdfError::NotInstalled => f.write_str("typst is not installed"),
            PdfError::Failed(why) => write!(f, "typst failed ({why})"),
        }
    }
}

fn failed(error: impl fmt::Display) -> PdfError {
    PdfError::Failed(error.to_string())
}

/// Typesets a booklet. The same booklet gives the same bytes.
pub fn pdf(booklet: &Booklet) -> Result<Vec<u8>, PdfError> {
    unfinished::clear(&env::temp_dir());
    let (folder, _lock) = unfinished::folder(&env::temp_dir()).map_err(failed)?;
    let folder = folder.path();
    // The statements are secret until the contest.
    fs::set_permissions(folder, Permissions::from_mode(0o700)).map_err(failed)?;
    let mut pictures = Vec::new();
    let data = data(booklet, folder, &mut pictures).map_err(failed)?;
    fs::write(folder.join("booklet.xml"), data).map_err(failed)?;
    fs::write(folder.join("maths.typ"), MATHS).map_err(failed)?;
    match compile(folder, TEMPLATE) {
        Err(PdfError::Failed(why)) => Err(failed(match broken_picture(folder, &pictures) {
            Some(picture) => format!("{}: {why}", files::shown(picture)),
            None => why,
        })),
        result => result,
    }
}

/// `typst` does not say which picture it cannot read, so each is tried by itself.
fn broken_picture<'a>(folder: &Path, pictures: &'a [PathBuf]) -> Option<&'a PathBuf> {
    let is_broken = |number: usize| {
        compile(folder, &format!("#image(read(\"{number}\", encoding: none))")).is_err()
    };
    (0..pictures.len()).find(|&number| is_broken(number)).map(|number| &pictures[number])
}

fn compile(folder: &Path, source: &str) -> Result<Vec<u8>, PdfError> {
    fs::write(folder.join("booklet.typ"), source).map_err(failed)?;
    let mut typst = Command::new("typst");
    typst.args(["compile", "--root", ".", "booklet.typ"]).current_dir(folder).stdin(Stdio::null());
    let run = typst.output().map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => PdfError::NotInstalled,
        _ => failed(error),
    })?;
    if !run.status.success() {
        let complaint = String::from_utf8_lossy(&run.stderr);
        let first_line = complaint.lines().next().unwrap_or_default();
        return Err(failed(first_line.trim_start_matches("error: ")));
    }
    fs::read(folder.join("booklet.pdf")).map_err(failed)
}

/// The booklet as XML. Its pictures are copied to `folder`, outside which `typst` reads nothing.
/// Each copy is named by its place in `pictures`.
fn data(
    booklet: &Booklet,
    folder: &Path,
    pictures: &mut Vec<PathBuf>,
) -> jurykit_problem::Result<String> {
    let body = booklet.body(&mut |image: &Image| {
        let name = pictures.len().to_string();
        files::write(&folder.join(&name), &files::read(&image.path)?)?;
        pictures.push(image.path.clone());
        Ok(name)
    })?;
    let words = Words::of(&booklet.language);
    let attributes = [
        ("lang", hyphenation_language(&booklet.language)),
        ("title", booklet.title()),
        ("contest", &booklet.occasion.title),
        ("date", &booklet.occasion.date),
        ("page", words.page),
        ("of", words.of_pages),
        // Editorials are short, and nobody tears them apart to share them.
        ("flow", if booklet.contents == Contents::Editorials { "run-on" } else { "paged" }),
    ];
    let attributes = attributes.map(|(name, value)| format!(" {name}=\"{}\"", escape_html(value)));
    Ok(format!("<body{}>{body}</body>", attributes.concat()))
}

/// `typst` takes only a code of two or three letters.
fn hyphenation_language(language: &str) -> &str {
    let code = without_region(language);
    let is_code = matches!(code.len(), 2 | 3) && code.chars().all(|c| c.is_ascii_alphabetic());
    if is_code { code } else { "en" }
}
