//! `report`: saved results, with their shards put back together.

use jurykit_engine::{Result, merge_judge, merge_stress};
use jurykit_problem::files;
use jurykit_report::Document;
use serde_json::Value;

use crate::cli;
use crate::output::Outcome;

pub fn report(args: &cli::Report) -> Result<Outcome> {
    let (mut documents, mut searches, mut judgings) = (Vec::new(), Vec::new(), Vec::new());
    for path in &args.results {
        let bytes = files::read(path)?;
        let text = String::from_utf8_lossy(&jurykit_checkers::decode(&bytes)).into_owned();
        // A report of several results is saved as one document that lists them.
        let listed = serde_json::from_str::<Value>(&text)
            .ok()
            .and_then(|mut saved| saved.get_mut("documents").map(Value::take));
        let texts = listed
            .as_ref()
            .and_then(Value::as_array)
            .map_or(vec![text], |list| list.iter().map(Value::to_string).collect());
        for text in texts {
            match Document::parse(&text)
                .map_err(|error| jurykit_problem::Error::new(path, error))?
            {
                Document::Stress(part) if part.shard.is_some() => searches.push(part),
                Document::Judge(part) if part.shard.is_some() => judgings.push(part),
                whole => documents.push(whole),
            }
        }
    }
    documents.extend((!searches.is_empty()).then(|| Document::Stress(merge_stress(searches))));
    documents.extend((!judgings.is_empty()).then(|| Document::Judge(merge_judge(judgings))));
    Ok(Outcome { documents, ..Outcome::default() })
}
