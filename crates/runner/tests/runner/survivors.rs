//! Nothing that a run starts or writes is left behind.

use crate::folder::{Folder, LIMITS, needs, text, this_test};
use jurykit_runner::{Arg, Containment, End, Limits, Request, Worker};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

const SHELL: &str = "[shell]\nextensions = ['sh']\nrun = 'sh {source}'";

fn signal(name: &str, pid: &str) -> bool {
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"kill -s "$0" -- "$1""#, name, pid]).stderr(Stdio::null());
    shell.status().unwrap().success()
}

fn eventually(what: &str, holds: impl Fn() -> bool) {
    let held = (0..3000).any(|_| {
        thread::sleep(Duration::from_millis(20));
        holds()
    });
    assert!(held, "gave up waiting until {what}");
}

#[test]
fn an_uncontained_program_takes_its_children_with_it() {
    needs!("setsid");
    let folder = Folder::with_languages(SHELL);
    let start = "sleep 60 & echo $!; setsid sleep 60 & echo $!; sleep 0.1";
    for (rest, wall, end) in [("exit 0", 20, End::Exited(0)), ("wait", 1, End::WallLimit)] {
        let program = folder.build("wrapper.sh", format!("{start}; {rest}"));
        let mut worker = Worker::new(Containment::Off);
        let run = worker
            .run(&Request::new(&program, Limits { wall: Duration::from_secs(wall), ..LIMITS }))
            .unwrap();
        assert_eq!(run.end, end);
        let alive: Vec<_> = text(&run.stdout).lines().map(|pid| signal("0", pid)).collect();
        assert_eq!(alive, [false, false]);
    }
}

#[test]
fn nothing_outlives_a_worker_that_is_interrupted_or_killed() {
    const ROLE: &str = "REPORT_PID_TO";
    if let Ok(report) = env::var(ROLE) {
        let folder = Folder::with_languages(SHELL);
        let program = folder.build("wait.sh", r#"sleep 60 & echo "$! $PWD" > "$1"; wait"#);
        let request = Request { args: &[Arg::Text(&report)], ..Request::new(&program, LIMITS) };
        panic!("it was not killed: {:?}", Worker::new(Containment::Off).run(&request));
    }
    for name in ["TERM", "KILL"] {
        let folder = Folder::new();
        let report = folder.path("pid");
        let mut command = this_test(env::current_exe().unwrap());
        command.env(ROLE, &report).env("TMPDIR", folder.path("")).stdout(Stdio::null());
        let mut owner = command.process_group(0).spawn().unwrap();
        let read = || fs::read_to_string(&report).unwrap_or_default();
        eventually("the program starts", || read().ends_with('\n'));
        let line = read();
        let (pid, scratch) = line.trim_end().split_once(' ').unwrap();
        assert!(signal("0", pid) && Path::new(scratch).is_dir());

        // To the whole group, as a terminal sends Ctrl-C.
        assert!(signal(name, &format!("-{}", owner.id())));
        owner.wait().unwrap();
        eventually("all is gone", || {
            !signal("0", pid) && !Path::new(scratch).parent().unwrap().exists()
        });
    }
}
