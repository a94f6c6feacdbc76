//! Lists a package that is a folder.

use std::fs;
use std::path::{Path, PathBuf};

use jurykit_problem::{Error, Result, files};
use jurykit_text::inner_path::join;

use super::limits::check_extent;
use super::listing::{Listing, is_litter};

/// What marks the folder of a contest, whose problems may share files by linking to them.
const CONTEST_MARKS: [&str; 3] = ["contest.yaml", "problems.yaml", ".git"];
/// How many folders above a problem its contest may be.
const CONTEST_DISTANCE: usize = 3;

pub(super) fn list(origin: &Path) -> Result<Listing> {
    let cannot_list = |path: &Path, error| Error::new(path, format!("cannot list it: {error}"));
    let root = origin.canonicalize().map_err(|error| cannot_list(origin, error))?;
    let is_contest = |folder: &&Path| CONTEST_MARKS.iter().any(|mark| folder.join(mark).exists());
    // Links may lead anywhere in the contest. A problem with none is its own.
    let contest = root.ancestors().take(1 + CONTEST_DISTANCE).find(is_contest).unwrap_or(&root);

    let mut listing = Listing::new();
    let mut seen = 0;
    let mut folders = vec![(String::new(), root.clone())];
    while let Some((folder, location)) = folders.pop() {
        for entry in fs::read_dir(&location).map_err(|error| cannot_list(&location, error))? {
            let entry = entry.map_err(|error| cannot_list(&location, error))?.path();
            let name = files::name(&entry);
            if is_litter(&name) {
                continue;
            }
            let path = join(&folder, &name);
            seen += 1;
            check_extent(origin, seen, path.split('/').count())?;
            let target =
                if entry.is_symlink() { follow(&entry, &root, contest) } else { Ok(entry) };
            match target {
                Ok(target) if location.starts_with(&target) => {
                    listing.insert(path, Err("it is a link to a folder around it"));
                }
                Ok(target) if target.is_dir() => folders.push((path, target)),
                Ok(target) if !target.is_file() => {
                    listing.insert(path, Err("it is not an ordinary file"));
                }
                file_or_refusal => {
                    listing.insert(path, file_or_refusal);
                }
            }
        }
    }
    Ok(listing)
}

/// A stranger's package must not pull the user's other files into a problem that will be shared.
fn follow(link: &Path, root: &Path, contest: &Path) -> std::result::Result<PathBuf, &'static str> {
    let target = link.canonicalize().map_err(|_| "it is a broken link")?;
    match target.strip_prefix(root).or_else(|_| target.strip_prefix(contest)) {
        Ok(inside) if !inside.iter().any(|part| is_litter(&part.to_string_lossy())) => Ok(target),
        Ok(_) => Err("it is a link to a hidden file"),
        Err(_) => Err("it is a link that leads out of the package and its contest"),
    }
}
