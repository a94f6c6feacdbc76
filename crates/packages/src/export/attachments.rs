//! The files for contestants: the problem's `attachments` folder, its public graders, and the inputs
//! of an output-only problem.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use jurykit_problem::{Error, Problem, Result, files};
use jurykit_runner::ProgramFile;

use super::archive::{self, Archive, Content};
use super::capabilities::OutputOnly;
use super::names::safe;
use super::package::Package;

const FOLDER: &str = "attachments";
/// The attached folder that holds the inputs of an output-only problem.
const INPUTS: &str = "inputs";

/// A file for contestants that lies outside the `attachments` folder.
struct Attachment {
    name: String,
    path: PathBuf,
    content: Content,
}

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
            let path = self.problem.folder.join(FOLDER).join(&name);
            let zip = archive::in_memory(&files);
            let zip = zip.map_err(|error| Error::new(&path, format!("cannot pack it: {error}")))?;
            // A folder that the export itself has made needs no warning.
            if path.exists() {
                self.warn(format!(
                    "the attached folder {name} goes as a ZIP: the judge takes only files"
                ));
            }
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
        let mut attachments = self.attached_by_setter()?;
        let mut others = Vec::new();
        for (name, path) in public_graders(self.problem) {
            // Contestants compile these, so they must be in an encoding that compilers take.
            let text = self.sources.text_of(&path)?;
            let content =
                if is_executable(&path) { Content::Executable(text) } else { Content::Bytes(text) };
            others.push(Attachment { name, path, content });
        }
        if self.is_output_only() && self.judge.output_only == OutputOnly::InputsAttached {
            for test in &self.tests {
                let name = format!("{INPUTS}/{}.in", test.name);
                let content = content_of(&test.input)?;
                others.push(Attachment { name, path: test.input.clone(), content });
            }
        }
        for Attachment { name, path, content } in others {
            let setters = self.problem.folder.join(FOLDER).join(&name);
            if setters.is_file() && files::read(&setters)? != files::read(&path)? {
                let why = format!("contestants get another file under the name {name}");
                return Err(Error::new(&setters, why).help("rename the attachment".to_owned()));
            }
            attachments.insert(name, content);
        }
        Ok(attachments)
    }

    fn attached_by_setter(&mut self) -> Result<Archive> {
        let top = self.problem.folder.join(FOLDER);
        let mut found = Archive::new();
        for path in files_below(&top)? {
            if path != top && path.is_file() && files::is_inside(&self.problem.folder, &path) {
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

/// All that is below a folder, except folders. A link is listed, and is never followed.
pub(super) fn files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    let mut pending = vec![folder.to_owned()];
    while let Some(path) = pending.pop() {
        match path.symlink_metadata() {
            Ok(metadata) if metadata.is_dir() => pending.extend(files::list(&path)?),
            Ok(_) => found.push(path),
            Err(_) => {}
        }
    }
    Ok(found)
}

/// The public files that are not in the folder already, with their names there. Each language has
/// a subfolder only if the languages' files would clash.
fn public_graders(problem: &Problem) -> Vec<(String, PathBuf)> {
    let mut listed = Vec::new();
    for grader in &problem.graders {
        listed.extend(
            ProgramFile::of_grader(&grader.public).into_iter().map(|file| (&grader.language, file)),
        );
    }
    listed.retain(|(_, file)| !file.path.starts_with(problem.folder.join(FOLDER)));
    let has_clash = listed.iter().any(|(_, file)| {
        listed.iter().any(|(_, other)| other.name == file.name && other.path != file.path)
    });
    let mut public = Vec::new();
    for (language, file) in listed {
        let name = if has_clash { format!("{language}/{}", file.name) } else { file.name };
        public.push((name, file.path));
    }
    public
}

/// An attachment may be of any kind, so its bytes stay as they are. A script keeps its run bit.
fn content_of(path: &Path) -> Result<Content> {
    Ok(if is_executable(path) { Content::Executable(files::read(path)?) } else { path.into() })
}

fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|it| it.permissions().mode() & 0o100 != 0)
}
