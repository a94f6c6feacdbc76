//! What `/proc` tells of a live process.

use crate::os::{Activity, Sample};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The fields of a `stat` file that matter here.
struct Stat {
    state: u8,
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
            state: fields.first()?.bytes().next()?,
            ticks: (14..=17).map(field).sum::<Option<u64>>()?,
            threads: field(20)?,
            pages: field(24)?,
        })
    }

    fn activity(&self, folder: &Path) -> Activity {
        let is_ending = matches!(self.state, b'Z' | b'X') && self.threads <= 1;
        if matches!(self.state, b'R' | b'D') || is_ending {
            return Activity::Running;
        }
        if matches!(self.state, b'T' | b't') {
            return Activity::Stopped;
        }
        // The kernel function that it sleeps in; a kernel without symbols gives `0`.
        match fs::read_to_string(folder.join("wchan")).unwrap_or_default() {
            place if place.contains("nanosleep") => Activity::Sleeping,
            place if place.contains("pipe_read") => Activity::Reading,
            _ => Activity::Blocked,
        }
    }
}

fn folder_of(pid: u32) -> PathBuf {
    format!("/proc/{pid}").into()
}

pub(crate) fn sample(pid: u32) -> Sample {
    let folder = folder_of(pid);
    let Some(stat) = Stat::read(&folder) else {
        // It has ended, and the report is on its way: that is no waiting of its own.
        return Sample { activity: Activity::Running, ..Sample::default() };
    };
    let mut pages = stat.pages;
    let mut activity = stat.activity(&folder);
    if stat.threads > 1 {
        let tasks = fs::read_dir(folder.join("task")).into_iter().flatten().flatten();
        for task in tasks.map(|task| task.path()) {
            if activity == Activity::Running {
                break;
            }
            let Some(thread) = Stat::read(&task) else {
                continue;
            };
            // A main thread that has exited shows no memory.
            pages = pages.max(thread.pages);
            // Runtimes keep threads that sleep for ever, so only the main one's sleep counts.
            let doing = Some(thread.activity(&task)).filter(|it| *it != Activity::Sleeping);
            activity = activity.max(doing.unwrap_or_default());
        }
    }
    // SAFETY: touches no memory.
    let [page, hertz] =
        [libc::_SC_PAGESIZE, libc::_SC_CLK_TCK].map(|name| unsafe { libc::sysconf(name) } as u64);
    Sample {
        cpu: Duration::from_millis(stat.ticks * 1000 / hertz),
        resident: pages * page,
        activity,
    }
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
    list.split_whitespace().filter_map(|pid| pid.parse().ok()).collect()
}
