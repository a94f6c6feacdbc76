//! What `/proc` tells of a live process.

use crate::os::{Activity, Sample};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The fields of a `stat` file that matter here.
struct Stat {
    runnable: bool,
    ticks: u64,
    threads: u64,
    pages: u64,
}

impl Stat {
    fn read(folder: &Path) -> Option<Stat> {
        let text = fs::read(folder.join("stat")).ok()?;
        // The second field is a name in brackets, which may hold any bytes.
        let rest = str::from_utf8(text.rsplit(|&byte| byte == b')').next()?).ok()?;
        let fields: Vec<_> = rest.split_whitespace().collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Stat {
            runnable: matches!(*fields.first()?, "R" | "D"),
            ticks: (14..=17).map(field).sum::<Option<u64>>()?,
            threads: field(20)?,
            pages: field(24)?,
        })
    }

    fn activity(&self, folder: &Path) -> Activity {
        if self.runnable {
            return Activity::Running;
        }
        match fs::read_to_string(folder.join("wchan")) {
            Ok(place) if place.contains("nanosleep") => Activity::Sleeping,
            _ => Activity::Blocked,
        }
    }
}

fn folder_of(pid: u32) -> PathBuf {
    format!("/proc/{pid}").into()
}

pub(crate) fn sample(pid: u32) -> Option<Sample> {
    let folder = folder_of(pid);
    let stat = Stat::read(&folder)?;
    let (mut pages, mut activity) = (stat.pages, stat.activity(&folder));
    if stat.threads > 1 && !stat.runnable {
        for task in fs::read_dir(folder.join("task")).ok()?.flatten() {
            let Some(thread) = Stat::read(&task.path()) else {
                continue;
            };
            // A main thread that has exited shows no memory.
            pages = pages.max(thread.pages);
            // Runtimes keep threads that sleep for ever, so only running counts here.
            if thread.runnable {
                activity = Activity::Running;
                break;
            }
        }
    }
    // SAFETY: touches no memory.
    let [page, hertz] =
        [libc::_SC_PAGESIZE, libc::_SC_CLK_TCK].map(|name| unsafe { libc::sysconf(name) } as u64);
    Some(Sample {
        cpu: Duration::from_millis(stat.ticks * 1000 / hertz),
        resident: pages * page,
        activity,
    })
}

pub(super) fn thread_count(thread: u32) -> Option<u64> {
    Stat::read(&folder_of(thread)).map(|stat| stat.threads)
}

pub(super) fn same_process(thread: u32, other: u32) -> bool {
    folder_of(thread).join(format!("task/{other}")).exists()
}

/// The children of this process, which must have one thread.
pub(in crate::os) fn own_children() -> Vec<i32> {
    let list = fs::read_to_string("/proc/thread-self/children").unwrap_or_default();
    list.split_whitespace()
        .filter_map(|pid| pid.parse().ok())
        .collect()
}
