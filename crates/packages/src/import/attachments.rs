//! Copies a package's `attachments/`, which has that name in a problem too.
//!
//! Every export of an output-only problem attaches the inputs. If an import kept those copies, the
//! next export would hand out each input twice.

use std::collections::HashSet;
use std::io::Cursor;

use flate2::Crc;
use jurykit_problem::{Delivery, Result};
use zip::ZipArchive;

use super::draft::Draft;
use super::test_list::Input;

/// A file's length and CRC. A ZIP states both for each entry, so it need not be unpacked.
type Checksum = (u64, u32);

/// The tests must have been read.
pub(super) fn read(draft: &mut Draft) -> Result<()> {
    let package = draft.package;
    let mut inputs = HashSet::new();
    if draft.about.delivery == Delivery::OutputOnly {
        for test in draft.tests.iter() {
            if let Input::File(path) = &test.input {
                inputs.insert(checksum(&package.peek(path)));
            }
        }
    }
    for path in package.below("attachments") {
        let repeats_inputs = match path {
            "attachments/inputs.zip" => holds_only(package.peek(path), &inputs),
            _ => {
                path.starts_with("attachments/inputs/")
                    && inputs.contains(&checksum(&package.peek(path)))
            }
        };
        if repeats_inputs {
            package.dismiss(path);
        } else {
            draft.copy_as(path, path)?;
        }
    }
    Ok(())
}

fn checksum(bytes: &[u8]) -> Checksum {
    let mut crc = Crc::new();
    crc.update(bytes);
    (bytes.len() as u64, crc.sum())
}

fn holds_only(zip: Vec<u8>, inputs: &HashSet<Checksum>) -> bool {
    let Ok(mut zip) = ZipArchive::new(Cursor::new(zip)) else { return false };
    (0..zip.len()).all(|index| {
        zip.by_index_raw(index).is_ok_and(|entry| inputs.contains(&(entry.size(), entry.crc32())))
    })
}
