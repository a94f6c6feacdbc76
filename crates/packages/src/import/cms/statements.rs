//! What contestants get of a CMS task: its statements, and the files in `att/`.

use jurykit_problem::Result;

use crate::import::draft::Draft;
use crate::import::own_export;
use crate::import::package::{name, stem_and_extension};
use crate::import::settings::Settings;
use crate::language_names::language_code;

pub(super) fn read(draft: &mut Draft, settings: &mut Settings) -> Result<()> {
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
                draft.copy_statement(path, language)?;
            }
        }
    }
    // A jurykit export hands out its statements as attachments, the main PDF among them.
    for path in package.children("att") {
        let Some(language) = own_export::statement_language(path) else { continue };
        if package.peek(path) == package.peek("statement/statement.pdf") {
            package.dismiss(path);
        } else {
            draft.copy_statement(path, language)?;
        }
    }
    for path in package.below("att") {
        if !name(path).starts_with("statement.") {
            draft.copy(path, "attachments")?;
        }
    }
    Ok(())
}
