//! The files of the problem's `attachments` folder, which are for contestants.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use jurykit_problem::{Error, Result, files};

use super::archive::{self, Archive, Content};
use super::names::safe;
use super::package::Package;

const FOLDER: &str = "attachments";

impl Package<'_> {
    /// Adds the attachments to `folder` as they are laid out, and returns their paths.
    pub fn add_attachments(&mut self, folder: &str) -> Result<Vec<String>> {
        let attachments = self.attachments()?;
        self.place_attachments(folder, attachments)
    }

    /// The same for a judge that hands out single files with plain names. A subfolder becomes a
    /// ZIP, unless it is one of `kept_folders`.
    pub fn add_flat_attachments(&mut self, folder: &str, kept_folders: &[&str]) -> Result<()> {
        let mut flat = Vec::new();
        let mut subfolders = BTreeMap::<String, Archive>::new();
        for (path, content) in self.attachments()? {
            match path.split_once('/') {
                Some((top, _)) if kept_folders.contains(&top) => flat.push((path, content)),
                Some((top, _)) => {
                    subfolders.entry(top.to_owned()).or_default().insert(path, content);
                }
                None => flat.push((self.plain_name(&path), content)),
            }
        }
        for (name, files) in subfolders {
            let zip = archive::in_memory(&files).map_err(|error| {
                let path = self.problem.folder.join(FOLDER).join(&name);
                Error::new(&path, format!("cannot pack it: {error}"))
            })?;
            self.warn(format!(
                "the attached folder {name} goes as a ZIP: the judge takes only files"
            ));
            flat.push((self.plain_name(&format!("{name}.zip")), Content::Bytes(zip)));
        }
        self.place_attachments(folder, flat).map(drop)
    }

    fn plain_name(&mut self, name: &str) -> String {
        let plain = name.split('.').map(safe).collect::<Vec<_>>().join(".");
        if plain != name {
            self.warn(format!("attachment {name} goes as {plain}, a name that the judge takes"));
        }
        plain
    }

    fn place_attachments(
        &mut self,
        folder: &str,
        attachments: impl IntoIterator<Item = (String, Content)>,
    ) -> Result<Vec<String>> {
        let mut paths = Vec::new();
        for (name, content) in attachments {
            let path = format!("{folder}/{name}");
            if self.has(&path) {
                let why = format!("two files of the package would both be {path}");
                let error = Error::new(&self.problem.folder.join(FOLDER), why);
                return Err(error.help("rename the attachment".to_owned()));
            }
            self.add(&path, content);
            paths.push(path);
        }
        Ok(paths)
    }

    /// The attachments by their paths from their folder.
    fn attachments(&mut self) -> Result<Archive> {
        let top = self.problem.folder.join(FOLDER);
        let mut found = Archive::new();
        let mut pending = vec![top.clone()];
        while let Some(path) = pending.pop() {
            let Ok(own_metadata) = path.symlink_metadata() else {
                continue;
            };
            if own_metadata.is_dir() {
                pending.extend(files::list(&path)?);
            } else if path != top && path.is_file() && files::is_inside(&self.problem.folder, &path)
            {
                let name = path.strip_prefix(&top).unwrap_or(&path).to_string_lossy();
                found.insert(name.into_owned(), content_of(&path)?);
            } else {
                let name = path.strip_prefix(&self.problem.folder).unwrap_or(&path).display();
                self.warn(format!(
                    "{name} is left out: it leads out of the problem, or to no plain file"
                ));
            }
        }
        Ok(found)
    }
}

/// An attachment may be of any kind, so its bytes stay as they are. A script keeps its run bit.
fn content_of(path: &Path) -> Result<Content> {
    let is_executable = fs::metadata(path).is_ok_and(|it| it.permissions().mode() & 0o100 != 0);
    Ok(if is_executable { Content::Executable(files::read(path)?) } else { path.into() })
}
