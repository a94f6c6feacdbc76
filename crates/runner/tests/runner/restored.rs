//! A run in restored memory must be just like a fresh one.

#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use crate::folder::{Folder, LIMITS, needs, output, text};
use jurykit_runner::{Arg, Containment, End, Limits, Program, Request, Run, Start, Worker};
use std::collections::BTreeSet;
use std::time::Duration;

fn request<'a>(program: &'a Program, stdin: &'a str) -> Request<'a> {
    let limits = Limits { cpu: Duration::from_millis(700), memory: 256 << 20, ..LIMITS };
    Request {
        stdin: stdin.as_bytes(),
        input_file: Some("input.txt"),
        collect: &["output.txt"],
        start: Start::Restored,
        ..Request::new(program, limits)
    }
}

/// Makes a request fresh and then as quickly as may be, and returns the second run if they agree.
#[track_caller]
fn like_fresh(worker: &mut Worker, request: Request) -> Run {
    // The C library takes the name in its messages before a server can change it.
    let stderr = |run: &Run| text(&run.stderr).replace("restore-server", "program");
    let seen = |run: &Run| (run.end, text(&run.stdout), run.files.clone(), stderr(run));
    let fresh = worker.run(&Request { start: Start::Fresh, ..request }).unwrap();
    let quick = worker.run(&request).unwrap();
    assert_eq!(seen(&quick), seen(&fresh), "{}", text(request.stdin));
    quick
}

#[test]
fn no_case_leaves_a_mark_on_the_next_however_it_ends() {
    needs!("g++");
    let folder = Folder::new();
    let program = folder.build("leaks.cpp", include_str!("programs/leaks.cpp"));
    let worker = &mut Worker::new(Containment::On);
    let ends = [
        ("exit", End::Exited(3)),
        ("rounding", End::Exited(0)),
        ("stale", End::Exited(0)),
        ("clear", End::Exited(0)),
        ("recurse", End::Exited(0)),
        ("close", End::Exited(0)),
        ("files", End::Exited(0)),
        ("null", End::Signaled(11)),
        ("divide", End::Signaled(8)),
        ("assert", End::Signaled(6)),
        ("freed", End::Signaled(11)),
        ("map", End::Exited(0)),
        ("scribble", End::Signaled(11)),
    ];
    for (habit, end) in ends.repeat(2) {
        let run = like_fresh(worker, request(&program, habit));
        assert_eq!((run.end, run.start), (end, Start::Restored), "{habit}");
        // Enough plain cases for the pages of that one to be made read-only again.
        let plain = like_fresh(worker, request(&program, "plain")).stdout;
        for _ in 0..70 {
            assert_eq!(worker.run(&request(&program, "plain")).unwrap().stdout, plain);
        }
    }

    for (habit, end) in [
        ("runaway", End::Signaled(11)),
        ("spin", End::CpuLimit),
        ("swell", End::MemoryLimit),
        ("flood", End::OutputLimit),
    ] {
        assert_eq!(worker.run(&request(&program, habit)).unwrap().end, end, "{habit}");
        assert_eq!(
            like_fresh(worker, request(&program, "plain")).start,
            Start::Restored,
            "{habit}"
        );
    }
    assert_ne!(worker.run(&request(&program, "overflow")).unwrap().end, End::Exited(0));
    assert_eq!(like_fresh(worker, request(&program, "plain")).start, Start::Restored);
}

#[test]
fn cases_that_are_run_at_one_go_are_each_like_a_fresh_one() {
    needs!("g++");
    let folder = Folder::new();
    let program = folder.build("leaks.cpp", include_str!("programs/leaks.cpp"));
    let worker = &mut Worker::new(Containment::On);
    like_fresh(worker, request(&program, "plain"));
    let habits = ["rounding", "plain", "files", "null", "spin", "close", "plain", "exit", "folder"];
    for habit in habits.repeat(2) {
        worker.expect(&request(&program, habit));
    }
    for habit in habits.repeat(2).into_iter().filter(|&habit| habit != "spin") {
        assert_eq!(like_fresh(worker, request(&program, habit)).start, Start::Restored, "{habit}");
    }
}

#[test]
fn a_case_that_is_expected_is_run_along_with_the_one_before() {
    needs!("gcc");
    let folder = Folder::new();
    // A restored process counts its ids up by one for each case.
    let program = reading_after(&folder, "fprintf(stderr, \"%d\", getpid());");
    let mut worker = Worker::new(Containment::On);
    worker.run(&request(&program, "first")).unwrap();
    // A case that the machine holds up ends its batch, so there are several tries.
    let ids_skipped = |_| {
        ["a", "b"].iter().for_each(|input| worker.expect(&request(&program, input)));
        let [a, c] = ["a", "c"].map(|input| worker.run(&request(&program, input)).unwrap().stderr);
        text(&c).parse::<u32>().unwrap() - text(&a).parse::<u32>().unwrap() - 1
    };
    assert_eq!((0..20).map(ids_skipped).max(), Some(1));
}

#[test]
fn what_is_not_emulated_sends_the_program_back_to_fork_and_is_still_contained() {
    needs!("g++");
    let folder = Folder::new();
    let worker = &mut Worker::new(Containment::On);
    for (habit, reason, printed) in [
        ("thread", "starts a thread", "thread\n"),
        ("stack", "sets a limit", "\n8\n"),
        ("spy", "opens a file", "\n0\n"),
    ] {
        let program = folder.build("leaks.cpp", include_str!("programs/leaks.cpp"));
        assert_eq!(worker.run(&request(&program, "plain")).unwrap().start, Start::Restored);
        assert!(output(like_fresh(worker, request(&program, habit))).ends_with(printed));
        assert_eq!(program.way().start, Start::Forked);
        assert!(program.way().reason.unwrap().contains(reason), "{:?}", program.way());
    }
}

/// A C program that does `before`, reads a character, and prints `value`.
fn reading_after(folder: &Folder, before: &str) -> Program {
    let headers = ["stdio", "stdlib", "time", "unistd", "sys/random", "x86intrin"];
    let headers = headers.map(|name| format!("#include <{name}.h>\n")).concat();
    let main = format!("long value = 0; {before} getchar(); printf(\"%ld\\n\", value);");
    folder.build("a.c", format!("{headers}int main() {{ {main} }}"))
}

#[test]
fn a_seed_or_a_clock_that_is_read_before_the_input_does_not_freeze() {
    needs!("gcc");
    let folder = Folder::new();
    for before in [
        "getrandom(&value, sizeof value, 0);",
        "value = __rdtsc();",
        "value = getpid();",
        "struct timespec now; clock_gettime(CLOCK_MONOTONIC, &now); value = now.tv_nsec;",
    ] {
        // Exit statuses and outputs would be compared with a fresh run's, and stop the restoring.
        let program = reading_after(
            &folder,
            &format!("{before} fprintf(stderr, \"%ld\", value); value = 0;"),
        );
        let mut worker = Worker::new(Containment::On);
        let runs: Vec<Run> = (0..5).map(|_| worker.run(&request(&program, "x")).unwrap()).collect();
        assert!(runs.iter().all(|run| run.start == Start::Restored), "{before}");
        assert_eq!(
            runs.iter().map(|run| &run.stderr).collect::<BTreeSet<_>>().len(),
            5,
            "{before}"
        );
    }

    let program = reading_after(&folder, "fprintf(stderr, \"%ld\", time(0));");
    let mut worker = Worker::new(Containment::On);
    let mut second = || worker.run(&request(&program, "x")).unwrap().stderr;
    let first = second();
    std::thread::sleep(Duration::from_millis(1100));
    assert_ne!(second(), first);
}

#[test]
fn a_rare_choice_that_is_made_before_the_input_does_not_freeze() {
    needs!("gcc");
    let folder = Folder::new();
    for seed in ["value = __rdtsc() / 64;", "getrandom(&value, 4, 0);", "value = getpid();"] {
        // It keeps little of the seed, so rehearsals alone would seldom notice it.
        let choice = "value = value % 199 == 0; if (value) fputs(\"rare\", stderr); value = 0;";
        let program = reading_after(&folder, &format!("{seed} {choice}"));
        let mut worker = Worker::new(Containment::On);
        let mut runs = (0..8000).map(|_| worker.run(&request(&program, "x")).unwrap());
        assert!(runs.any(|run| run.start == Start::Restored && !run.stderr.is_empty()), "{seed}");
    }
}

#[test]
fn a_program_none_of_whose_cases_could_be_restored_does_not_count_as_restored() {
    needs!("gcc");
    let folder = Folder::new();
    let program = reading_after(&folder, "");
    let mut worker = Worker::new(Containment::On);
    worker.run(&request(&program, &"x".repeat(2 << 20))).unwrap();
    assert_eq!(program.way_taken().start, Start::Forked);
    worker.run(&request(&program, "x")).unwrap();
    assert_eq!(program.way_taken().start, Start::Restored);
}

#[test]
fn many_programs_that_take_turns_come_to_keep_their_processes() {
    needs!("gcc");
    let folder = Folder::new();
    // A restored process counts its ids up from one start. Each argument gets a process of its own.
    let program = reading_after(&folder, "fprintf(stderr, \"%d\", getpid());");
    let mut worker = Worker::new(Containment::On);
    let mut round = || -> Vec<Vec<u8>> {
        let run = |number: u8| {
            let args = &[Arg::Text(&number.to_string())];
            worker.run(&Request { args, ..request(&program, "x") }).unwrap().stderr
        };
        (0..20).map(run).collect()
    };
    let new_process = round().remove(0);
    round();
    round();
    assert!(!round().contains(&new_process));
}

#[test]
fn the_work_before_the_input_is_not_repeated_and_still_counts() {
    needs!("gcc");
    let folder = Folder::new();
    // It is longer than a case is waited for, so only a later snapshot lets it be restored.
    let program = reading_after(
        &folder,
        "for (volatile long i = 0; i < 20000000; i++) value = (value * 3 + i) % (i + 7);",
    );
    let worker = &mut Worker::new(Containment::On);
    let limits = Limits { cpu: Duration::from_secs(10), wall: Duration::from_secs(20), ..LIMITS };
    for _ in 0..2 {
        let run = like_fresh(worker, Request { limits, ..request(&program, "x") });
        assert_eq!(run.start, Start::Restored);
        assert!(run.cpu > Duration::from_millis(10));
    }
}

#[test]
fn a_program_whose_fresh_run_differs_is_no_longer_restored() {
    needs!("gcc");
    let folder = Folder::new();
    let program = reading_after(&folder, "value = getenv(\"GLIBC_TUNABLES\") != 0;");
    let mut worker = Worker::new(Containment::On);
    let printed = [(); 3].map(|()| output(worker.run(&request(&program, "x")).unwrap()));
    assert_eq!(printed, ["1\n", "0\n", "0\n"]);
    assert!(program.way().reason.unwrap().contains("another result"));
}

#[test]
fn rust_is_restored_with_each_cases_own_arguments_and_files() {
    let folder = Folder::new();
    let source = r#"fn main() {
        let words: Vec<String> = std::env::args().skip(1).collect();
        let number: u8 = words[0].parse().unwrap();
        let file = words.get(1).map(|path| std::fs::read_to_string(path).unwrap());
        let seen = std::collections::HashSet::from([number]);
        println!("{seen:?} {file:?} {}", vec![1u8; 1 << 20].len());
    }"#;
    let program = folder.build("a.rs", source);
    for containment in [Containment::On, Containment::Off] {
        let worker = &mut Worker::new(containment);
        for args in [
            &[Arg::Text("5")][..],
            &[Arg::Text("17")],
            &[Arg::Text("5"), Arg::File(b"one")],
            &[Arg::Text("5"), Arg::File(b"another")],
            &[Arg::Text("6"), Arg::File(b"one")],
        ] {
            let run = like_fresh(worker, Request { args, ..request(&program, "") });
            assert_eq!((run.end, run.start), (End::Exited(0), Start::Restored), "{args:?}");
        }
        let panics = worker.run(&Request { args: &[Arg::Text("x")], ..request(&program, "") });
        assert_eq!(panics.unwrap().end, End::Exited(101));
    }
}
