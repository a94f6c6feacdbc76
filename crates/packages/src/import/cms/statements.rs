//! What contestants get of a CMS task: its statements, and the files in `att/`.

use jurykit_problem::Result;

use crate::import::content::Content;
use crate::import::draft::Draft;
use crate::import::package::{name, stem_and_extension};
use crate::import::settings::Settings;
use crate::language_names::language_code;

pub fn read(draft: &mut Draft, settings: &mut Settings) -> Result<()> {
    let package = draft.package;
    let primary = settings.text("primary_language")?.unwrap_or("it".to_owned());
    for folder in ["statement", "testo"] {
        for path in package.children(folder) {
            let (stem, extension) = stem_and_extension(path);
            let language =
                if stem == folder { Some(primary.as_str()) } else { language_code(stem) };
            if let Some(language) = language
                && ["pdf", "md"].contains(&extension)
            {
                draft.add_statement(path, language, Content::Copy(path.to_owned()))?;
            }
        }
    }
    // A jurykit export hands out its statements as attachments.
    for path in package.children("att") {
        if let ["statement", language, "html" | "pdf"] =
            name(path).split('.').collect::<Vec<_>>()[..]
        {
            if package.peek(path) == package.peek("statement/statement.pdf") {
                package.dismiss(path);
            } else {
                draft.add_statement(path, language, Content::Copy(path.to_owned()))?;
            }
        }
    }
    for path in package.below("att") {
        if !name(path).starts_with("statement.") {
            draft.copy(path, "attachments")?;
        }
    }
    Ok(())
}
