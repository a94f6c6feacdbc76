//! The files of `--html` and `--csv`.

use std::path::Path;

use jurykit_engine::{Error, Result};
use jurykit_problem::files;
use jurykit_results::{Document, Output};

use crate::cli::Command;

#[derive(Default)]
pub struct ReportFiles<'a> {
    html: Option<&'a Path>,
    csv: Option<&'a Path>,
}

impl ReportFiles<'_> {
    pub fn of(command: &Command) -> ReportFiles<'_> {
        let (page, csv) = match command {
            Command::Stress(args) => (&args.search.page, None),
            Command::Shrink(args) => (&args.search.page, None),
            Command::Verify(args) => (&args.page, None),
            Command::Audit(args) => (&args.page, None),
            Command::Judge(args) => (&args.page, args.csv.as_deref()),
            Command::Report(args) => (&args.page, args.csv.as_deref()),
            _ => return ReportFiles::default(),
        };
        ReportFiles { html: page.html.as_deref(), csv }
    }

    /// `--csv a.cpp b.cpp`, with the file's name forgotten, must not cost the user `a.cpp`.
    pub fn check(&self) -> Result<()> {
        for path in self.html.into_iter().chain(self.csv) {
            let Ok(existing) = path.metadata() else { continue };
            let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
            let is_report = ["html", "htm", "csv"].iter().any(|known| extension == *known);
            if existing.is_dir() || (existing.len() > 0 && !is_report) {
                let message =
                    format!("{} exists and does not look like a report", files::shown(path));
                return Err(Error::request(message)
                    .help("name a new file, or one that ends in .html or .csv"));
            }
        }
        Ok(())
    }

    pub fn write(&self, output: &Output) -> Result<()> {
        if output.documents.is_empty() {
            return Ok(());
        }
        if let Some(path) = self.html {
            write_html(path, output)?;
        }
        if let Some(path) = self.csv {
            write_csv(path, &output.documents)?;
        }
        Ok(())
    }
}

fn write_html(path: &Path, output: &Output) -> Result<()> {
    // A page has no standard error, so its first document shows what would go there.
    let mut documents = output.documents.clone();
    if let Some(notices) = documents[0].notices_mut() {
        notices.extend_from_slice(&output.notices);
    }
    Ok(files::write(path, jurykit_report::html(&documents).as_bytes())?)
}

fn write_csv(path: &Path, documents: &[Document]) -> Result<()> {
    let judged: Vec<&Document> =
        documents.iter().filter(|it| matches!(it, Document::Judge(_))).collect();
    let [Document::Judge(result)] = judged[..] else {
        return Err(Error::request(
            "--csv needs the results of exactly one `judge`, whole or in shards",
        ));
    };
    Ok(files::write(path, jurykit_report::csv(result).as_bytes())?)
}
