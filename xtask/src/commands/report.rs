//! `report`: saved results, with their shards put back together.

use jurykit_engine::Result;
use jurykit_problem::{Error, files};
use jurykit_results::{Document, Output, merge_shards};

use crate::cli;

pub fn report(args: &cli::Report) -> Result<Output> {
    let mut documents = Vec::new();
    for path in &args.results {
        let saved = Document::parse_all(&files::read(path)?);
        documents.extend(saved.map_err(|error| Error::new(path, error))?);
    }
    Ok(Output { documents: merge_shards(documents), ..Output::default() })
}
