//! Unpacks a package that is a ZIP.
//!
//! Entries are stored under numbers and links are followed in memory, so no name in an archive
//! decides where anything is written.

use std::collections::{BTreeMap, VecDeque};
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::Path;

use jurykit_problem::{Error, Result};
use jurykit_text::inner_path::join;
use zip::ZipArchive;

use super::extractor::Extractor;
use super::limits::{MAX_BYTES, MAX_DEPTH, check_extent, too_large};
use super::listing::{Listing, is_litter};

/// Linux's limit on the target of a link.
const MAX_PATH: u64 = 4096;

/// Writes each file into `scratch` under its number, so that no name in the archive becomes a path.
pub(super) fn unpack(origin: &Path, scratch: &Path) -> Result<Listing> {
    let failed = |error| cannot_unpack(origin, error);
    let mut archive = open(origin)?;
    fs::create_dir_all(scratch).map_err(failed)?;
    let mut listing = Listing::new();
    let mut links = BTreeMap::new();
    let mut extractor = Extractor::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(|error| failed(error.into()))?;
        // Many tools write UTF-8 names without saying so, and some on Windows write `\`.
        let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name()).replace('\\', "/");
        let Some(path) = path_of_file(origin, &name)? else {
            continue;
        };
        let in_entry = |error| Error::new(origin, format!("cannot unpack {name:?}: {error}"));
        if entry.is_symlink() {
            let mut target = Vec::new();
            if entry.size() <= MAX_PATH {
                extractor.extract(entry, &mut target).map_err(in_entry)?;
            }
            links.insert(path, String::from_utf8_lossy(&target).into_owned());
            continue;
        }
        let location = scratch.join(index.to_string());
        let mut file = File::create_new(&location).map_err(failed)?;
        extractor.extract(entry, &mut file).map_err(in_entry)?;
        listing.insert(path, Ok(location));
    }
    add_links(origin, &mut listing, &links)?;
    Ok(listing)
}

fn cannot_unpack(origin: &Path, error: io::Error) -> Error {
    Error::new(origin, format!("cannot unpack it: {error}"))
}

/// Opens an archive, unless it says that it has too many entries or bytes.
fn open(origin: &Path) -> Result<ZipArchive<BufReader<File>>> {
    let file = File::open(origin).map_err(|error| cannot_unpack(origin, error))?;
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(|error| {
        let help = "download it again or, if it is another kind of archive, \
                    unpack it and import the folder";
        Error::new(origin, format!("it is not a whole ZIP archive ({error})")).help(help.to_owned())
    })?;
    check_extent(origin, archive.len(), 0)?;
    let mut stated_size: u64 = 0;
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index);
        let entry = entry.map_err(|error| cannot_unpack(origin, error.into()))?;
        stated_size = stated_size.saturating_add(entry.size());
    }
    if stated_size > MAX_BYTES {
        return Err(too_large(origin));
    }
    Ok(archive)
}

/// The path in the package of an entry with this name; `None` for a folder, or for litter.
fn path_of_file(origin: &Path, name: &str) -> Result<Option<String>> {
    let parts: Vec<&str> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
    if name.starts_with('/') || parts.contains(&"..") {
        return Err(Error::new(origin, format!("its entry {name:?} leads out of the archive")));
    }
    check_extent(origin, 0, parts.len())?;
    let is_folder = name.ends_with('/') || parts.is_empty();
    if is_folder || parts.iter().any(|part| is_litter(part)) {
        return Ok(None);
    }
    Ok(Some(parts.join("/")))
}

/// The keys that start with `folder`, without that start.
fn paths_below<'a, T>(
    by_path: &'a BTreeMap<String, T>,
    folder: &'a str,
) -> impl Iterator<Item = &'a str> {
    by_path.range(folder.to_owned()..).map_while(move |(path, _)| path.strip_prefix(folder))
}

/// Lists, under each link's path, the file or the folder of files that it leads to.
fn add_links(origin: &Path, listing: &mut Listing, links: &BTreeMap<String, String>) -> Result<()> {
    // Each is a path to list, and the path in the archive that it stands for.
    let mut pending: Vec<(String, String)> =
        links.keys().map(|link| (link.clone(), link.clone())).collect();
    let mut linked = Listing::new();
    let mut seen = listing.len();
    while let Some((path, target)) = pending.pop() {
        let target = resolve(&target, links);
        if let Some(file) = target.as_ref().and_then(|target| listing.get(target)) {
            linked.insert(path, file.clone());
            continue;
        }
        let mut inside = Vec::new();
        if let Some(target) = target {
            let folder = join(&target, "");
            // A link to a folder around it would hold itself without end.
            if !path.starts_with(&folder) {
                for rest in paths_below(listing, &folder).chain(paths_below(links, &folder)) {
                    inside.push((join(&path, rest), format!("{folder}{rest}")));
                }
            }
        }
        seen += inside.len();
        check_extent(origin, seen, path.split('/').count())?;
        if inside.is_empty() {
            let why = "it is a link that is broken, circular or leads out of the archive";
            linked.insert(path, Err(why));
        }
        pending.append(&mut inside);
    }
    listing.append(&mut linked);
    Ok(())
}

/// The path with no links in it that `path` stands for, unless that is outside the archive.
fn resolve(path: &str, links: &BTreeMap<String, String>) -> Option<String> {
    let mut ahead: VecDeque<&str> = path.split('/').collect();
    let mut walked = Vec::new();
    let mut hops = 0;
    while let Some(part) = ahead.pop_front() {
        match part {
            "" | "." => {}
            ".." => drop(walked.pop()?),
            _ => walked.push(part),
        }
        if let Some(target) = links.get(&walked.join("/")) {
            hops += 1;
            walked.pop();
            ahead = target.split('/').chain(ahead).collect();
            if target.starts_with('/') {
                return None;
            }
        }
        if hops.max(walked.len()).max(ahead.len() / 2) > MAX_DEPTH {
            return None;
        }
    }
    Some(walked.join("/"))
}
