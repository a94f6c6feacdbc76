//! Unpacks a package that is a ZIP.
//!
//! Entries are stored under numbers and links are followed in memory, so no name in an archive
//! decides where anything is written.

use std::collections::{BTreeMap, VecDeque};
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::Path;

use jurykit_problem::{Error, Result};
use zip::ZipArchive;

use super::limits::{MAX_DEPTH, check_extent, too_large};
use super::paths::{Listing, is_litter, join};

/// Linux's limit on the target of a link.
const MAX_PATH: usize = 4096;

pub fn unpack(origin: &Path, scratch: &Path, limit: u64) -> Result<Listing> {
    let failed = |error: io::Error| Error::new(origin, format!("cannot unpack it: {error}"));
    let mut archive = ZipArchive::new(BufReader::new(File::open(origin).map_err(failed)?)).map_err(|error| {
        Error::new(origin, format!("it is not a whole ZIP archive ({error})"))
            .help("download it again or, if it is another kind of archive, unpack it and import the folder".to_owned())
    })?;
    check_extent(origin, archive.len(), 0)?;
    let mut stated: u64 = 0;
    for index in 0..archive.len() {
        stated = stated.saturating_add(
            archive.by_index_raw(index).map_err(|error| failed(error.into()))?.size(),
        );
    }
    if stated > limit {
        return Err(too_large(origin, limit));
    }

    fs::create_dir_all(scratch).map_err(failed)?;
    let mut listing = Listing::new();
    let mut links = BTreeMap::new();
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| failed(error.into()))?;
        // Many tools write UTF-8 names without saying so, and some on Windows write `\`.
        let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name()).replace('\\', "/");
        let parts: Vec<&str> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
        if name.starts_with('/') || parts.contains(&"..") {
            return Err(Error::new(origin, format!("its entry {name:?} leads out of the archive")));
        }
        check_extent(origin, 0, parts.len())?;
        if name.ends_with('/') || parts.is_empty() || parts.iter().any(|part| is_litter(part)) {
            continue;
        }
        let size = entry.size();
        let location = scratch.join(index.to_string());
        if entry.is_symlink() {
            links.insert(
                parts.join("/"),
                io::read_to_string(entry.take(MAX_PATH as u64)).map_err(failed)?,
            );
            continue;
        }
        let mut file = File::create_new(&location).map_err(failed)?;
        // The limit was checked against the stated sizes, so each entry is held to its own.
        if io::copy(&mut entry.take(size + 1), &mut file).map_err(failed)? > size {
            return Err(Error::new(
                origin,
                format!("its entry {name:?} is larger than the archive says"),
            ));
        }
        listing.insert(parts.join("/"), Ok(location));
    }
    add_links(origin, &mut listing, &links)?;
    Ok(listing)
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
        let before = pending.len();
        if let Some(folder) =
            target.map(|target| join(&target, "")).filter(|folder| !path.starts_with(folder))
        {
            let files =
                listing.range(folder.clone()..).map_while(|(inner, _)| inner.strip_prefix(&folder));
            let links =
                links.range(folder.clone()..).map_while(|(inner, _)| inner.strip_prefix(&folder));
            pending.extend(
                files.chain(links).map(|rest| (join(&path, rest), format!("{folder}{rest}"))),
            );
        }
        seen += pending.len() - before;
        check_extent(origin, seen, path.split('/').count())?;
        if pending.len() == before {
            linked.insert(
                path,
                Err("it is a link that is broken, circular or leads out of the archive"),
            );
        }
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
