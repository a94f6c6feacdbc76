//! The machine's fault is never the program's: it is an error, or is put right.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use jurykit_testing::{has, skip};

use crate::desk::{Desk, Ran};
use crate::sum::{self, SPIN, busy, solution};

/// Runs a line of bash, in which `$JURY` is the binary.
fn shell(desk: &Desk, prefix: &[&str], line: &str) -> Ran {
    let words = [prefix, &["bash", "-c", line]].concat();
    let mut command = Command::new(words[0]);
    desk.surround(command.args(&words[1..]).env("JURY", env!("CARGO_BIN_EXE_jury")));
    command.output().unwrap().into()
}

fn start(desk: &Desk, line: &str) -> Child {
    desk.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn signal(name: &str, pid: u32) {
    let _ = Command::new("bash").args(["-c", &format!("kill -{name} {pid}")]).output();
}

fn children(pid: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let lists =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    lists.collect::<Vec<_>>().join(" ").split_whitespace().map(|it| it.parse().unwrap()).collect()
}

/// Names a C program's process, so that [`marked_run`] finds it.
const MARK: &str = r#"extern int prctl(int, ...); prctl(15, "marked");"#;

/// Waits until this `jury` runs a program that has [`MARK`]. `None` once it has ended.
fn marked_run(jury: &mut Child) -> Option<u32> {
    while jury.try_wait().unwrap().is_none() {
        let mut programs = children(jury.id()).into_iter().flat_map(children);
        let name = |pid| fs::read_to_string(format!("/proc/{pid}/comm")).unwrap_or_default();
        if let Some(pid) = programs.find(|&pid| name(pid) == "marked\n") {
            return Some(pid);
        }
        thread::sleep(Duration::from_millis(5));
    }
    None
}

#[test]
fn a_soft_limit_is_lifted_and_a_hard_one_is_named_and_not_remembered() {
    let Some(desk) = sum::problem() else { return };
    for (flag, value, twist) in [
        ("s", 8192, "volatile char deep[30 << 20]; deep[0] = 0;"),
        ("v", 2_500_000, "*(volatile char *)malloc(3000u << 20) = 0;"),
        ("d", 150_000, "if (!*(void *volatile *)&(void *){malloc(200 << 20)}) sum++;"),
        ("f", 4000, r#"for (int i = 0; i < 5000000; i++) putchar(' ');"#),
    ] {
        desk.write("hard.c", solution(twist)).write("soft.c", solution(twist));
        let judge = |source| format!("{flag} {value}; \"$JURY\" judge {source} --test 1");
        shell(&desk, &[], &format!("ulimit -S -{}", judge("soft.c"))).exits(0);
        let limited = shell(&desk, &[], &format!("ulimit -{}", judge("hard.c")));
        limited.exits(2).says(&format!("ulimit -{flag} {value}"));
        desk.jury("judge hard.c --test 1").exits(0);
    }
}

#[test]
fn a_run_that_is_killed_or_suspended_from_outside_gets_its_own_verdict() {
    let Some(desk) = sum::problem_on(Desk::with_own_cache()) else { return };
    for name in ["KILL", "TERM", "STOP"] {
        let source = format!("{name}.c");
        desk.write(&source, solution(&format!("{MARK} {}", busy(0.2))));
        let mut jury = start(&desk, &format!("judge {source} --test 1 --time-limit 300ms"));
        let pid = marked_run(&mut jury).unwrap();
        signal(name, pid);
        if name == "STOP" {
            thread::sleep(Duration::from_secs(2));
            signal("CONT", pid);
        }
        Ran::from(jury.wait_with_output().unwrap()).exits(0);
    }
}

#[test]
fn a_submission_that_is_killed_every_time_is_not_judged_unless_it_kills_itself() {
    let Some(desk) = sum::problem() else { return };
    desk.write("victim.c", solution(&format!("{MARK} {SPIN}")));
    let mut jury = start(&desk, "judge victim.c right.c --test 1 --time-limit 20s");
    while let Some(pid) = marked_run(&mut jury) {
        signal("KILL", pid);
    }
    Ran::from(jury.wait_with_output().unwrap()).exits(2).says("from outside").says("1 AC");

    desk.write("own.c", solution("extern int raise(int); raise(9);"));
    assert_eq!(desk.json("judge own.c", 1)["results"][0]["verdict"], "RE");
}

#[test]
fn a_full_disk_is_named_and_leaves_no_answer_behind() {
    let Some(desk) = sum::problem_on(Desk::with_own_cache()) else { return };
    let own_mounts = ["unshare", "--map-root-user", "--mount"];
    let mount = "mkdir -p small && mount -t tmpfs -o size=64k none small";
    if !has(&["unshare"]) || shell(&desk, &own_mounts, mount).code != Some(0) {
        return skip("this user cannot mount a small disk");
    }
    desk.write("right.c", solution(r#"freopen("output.txt", "w", stdout);"#));
    desk.edit("problem.toml", "format = 1", "output-file = \"output.txt\"");
    desk.jury("gen --out made --test smallest").exits(0);

    let fill = "cat /dev/zero > small/filler 2> /dev/null";
    let on_full_disk = format!("{mount}; {fill}; TMPDIR=$PWD/small \"$JURY\" gen --out made");
    shell(&desk, &own_mounts, &on_full_disk).exits(2).says("TMPDIR").says("No space left");
    desk.jury("gen --out made").exits(0);
    assert_eq!(desk.read("made/largest.ans"), "2000000000000\n");
}

#[test]
fn a_command_outlasts_the_cleaning_of_its_cache() {
    let Some(desk) = sum::problem_on(Desk::with_own_cache()) else { return };
    let jury = start(&desk, "package --format plain");
    for pause in [50, 100, 150, 200, 300] {
        thread::sleep(Duration::from_millis(pause));
        desk.jury("clean").exits(0);
    }
    Ran::from(jury.wait_with_output().unwrap()).exits(0);
}

#[test]
fn an_interrupted_search_shows_and_saves_its_finds() {
    let Some(desk) = sum::problem() else { return };
    // With one job, the first candidate has failed by the time that the second one runs.
    desk.write("wrong.c", solution("sum = -1;"));
    desk.write("waits.c", solution(&format!("{MARK} {SPIN}")));
    let mut jury = start(&desk, "stress wrong.c waits.c --fresh --jobs 1 --time-limit 60s");
    marked_run(&mut jury).unwrap();
    signal("INT", jury.id());
    let ran = Ran::from(jury.wait_with_output().unwrap());
    assert_eq!(ran.says("WA").says("interrupted").code, None);
    let finds: Vec<_> = fs::read_dir(desk.path("finds")).unwrap().flatten().collect();
    assert_eq!(fs::read_to_string(finds[0].path().join("output.txt")).unwrap(), "-1\n");
}

#[test]
fn a_warm_run_gives_the_verdict_of_a_fresh_one() {
    let Some(desk) = sum::loose_files().filter(|_| has(&["python3"])) else { return };
    let adds = "input()\nprint(sum(map(int, input().split())))\n";
    let stress = "--ref right.c --spec input.spec --cases 5 --no-shrink";
    desk.write("deep.py", format!("def f(n): return n and f(n - 1)\nf(998)\n{adds}"));
    desk.jury(&format!("stress deep.py {stress}")).exits(0).says("Ran in a fresh process: deep.py");

    desk.write("large.py", format!("x = bytearray(b'1') * (50 << 20)\n{adds}"));
    let fresh_kib =
        desk.write("one.in", "1\n1\n").json("run large.py --input one.in", 0)["memory_kib"]
            .as_u64();
    let limit = format!("--memory-limit {}KiB", fresh_kib.unwrap() - 1000);
    desk.jury(&format!("stress large.py {stress} {limit}")).exits(1).says("MLE");
}
