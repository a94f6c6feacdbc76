//! Time, memory and output: what is measured, and how a run ends.

use crate::folder::{Folder, LIMITS, needs, output, run, run_within, text};
use jurykit_runner::{
    Arg, BuildOptions, Containment, End, Error, Limits, Program, Request, Start, Stop, Worker,
};
use std::time::Duration;
use std::{fs, thread};

/// Does what the first word of its input says.
fn actor(folder: &Folder) -> Program {
    folder.build("actor.c", include_str!("programs/actor.c"))
}

#[test]
fn time_limits_tell_work_from_waiting() {
    needs!("gcc");
    let folder = Folder::new();
    let actor = actor(&folder);
    let short = Duration::from_millis(300);
    for command in ["spin", "work 500"] {
        let run = run_within(&actor, command, Limits { cpu: short, ..LIMITS });
        assert_eq!(run.end, End::CpuLimit);
        assert!(run.cpu > short);
    }
    let idle = run_within(&actor, "sleep", Limits { wall: short, ..LIMITS });
    assert_eq!(idle.end, End::WallLimit);
    assert!(idle.wall >= short && idle.cpu < short / 3, "{idle:?}");
}

#[test]
fn waiting_for_a_core_does_not_count_towards_the_wall_limit() {
    needs!("gcc");
    let folder = Folder::new();
    let actor = actor(&folder);
    let wall = Duration::from_millis(150);
    let crowd = 4 * thread::available_parallelism().unwrap().get();
    thread::scope(|scope| {
        for _ in 0..crowd {
            scope.spawn(|| output(run_within(&actor, "work 80", Limits { wall, ..LIMITS })));
        }
    });
}

#[test]
fn memory_is_what_a_program_touches() {
    needs!("gcc");
    let folder = Folder::new();
    let actor = actor(&folder);
    let within = |command| run_within(&actor, command, Limits { memory: 64 << 20, ..LIMITS });
    let fits = within("touch 50");
    assert_eq!(fits.end, End::Exited(0));
    assert!((50..60).contains(&(fits.peak_memory >> 20)), "{fits:?}");
    for command in ["touch 70", "grow", "touch 100000000", "recurse 100000000"] {
        assert_eq!(within(command).end, End::MemoryLimit, "{command}");
    }
    assert_eq!(within("reserve 1000").end, End::Exited(0));
    assert_eq!(within("crash").end, End::Signaled(11));
}

#[test]
fn a_large_parent_adds_nothing_to_peak_memory() {
    needs!("gcc");
    let ballast = std::hint::black_box(vec![1u8; 100 << 20]);
    let folder = Folder::new();
    assert!(run(&actor(&folder), "exit 0").peak_memory < 16 << 20);
    drop(ballast);
}

#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    needs!("gcc");
    let folder = Folder::new();
    assert_eq!(output(run(&actor(&folder), "recurse 1000000")), "1000000\n");
}

#[test]
fn output_is_bounded_and_never_blocks() {
    needs!("gcc");
    let folder = Folder::new();
    let actor = actor(&folder);
    for command in ["flood", "print 1048577", "fill"] {
        let run = run(&actor, command);
        assert_eq!(run.end, End::OutputLimit, "{command}");
        assert!(run.stdout.len() <= 1 << 20);
    }
    assert_eq!(run(&actor, "litter").end, End::FileLimit(1000));
    assert_eq!(output(run(&actor, "print 1048576")).len(), 1 << 20);
    let chatty = run(&actor, "chatter");
    assert!(chatty.stderr.len() < 40 << 10 && chatty.stderr.ends_with(b"last words"));
    assert_eq!(output(chatty), "done\n");
    assert_eq!(output(run(&actor, &format!("print 1 {}", "x".repeat(10 << 20)))), "x");
}

#[test]
fn a_crash_is_named_by_its_status_or_signal() {
    needs!("gcc");
    let folder = Folder::new();
    let actor = actor(&folder);
    assert_eq!(run(&actor, "exit 10").end.to_string(), "exit status 10");
    assert_eq!(run(&actor, "crash").end.to_string(), "signal SIGSEGV (segmentation fault)");
    assert_eq!(run(&actor, "abort").end.to_string(), "signal SIGABRT (aborted)");
}

#[test]
fn a_stop_ends_a_run_and_the_worker_can_go_on() {
    needs!("gcc");
    let folder = Folder::new();
    let actor = actor(&folder);
    let mut worker = Worker::new(Containment::On);
    for start in [Start::Fresh, Start::Forked] {
        let stop = Stop::new();
        worker.stop_on(stop.clone());
        let raiser = thread::spawn(move || {
            thread::sleep(Duration::from_millis(100));
            stop.raise();
        });
        let request = Request { stdin: b"sleep", start, ..Request::new(&actor, LIMITS) };
        assert!(matches!(worker.run(&request), Err(Error::Stopped)));
        raiser.join().unwrap();
        worker.stop_on(Stop::new());
        assert_eq!(
            worker.run(&Request { stdin: b"exit 3", ..request }).unwrap().end,
            End::Exited(3)
        );
    }
}

#[test]
fn the_largest_limits_mean_no_limit() {
    needs!("gcc");
    let folder = Folder::new();
    let limits =
        Limits { cpu: Duration::MAX, wall: Duration::MAX, memory: u64::MAX, output: u64::MAX };
    assert_eq!(output(run_within(&actor(&folder), "print 2", limits)), "xx");
}

#[test]
fn files_are_never_collected_through_a_link() {
    needs!("gcc");
    let folder = Folder::new();
    let actor = actor(&folder);
    let answer = folder.write("answer", "42");
    let args = [Arg::Text(answer.to_str().unwrap())];
    let request = Request {
        stdin: b"link",
        args: &args,
        collect: &["output.txt"],
        ..Request::new(&actor, LIMITS)
    };
    let run = Worker::new(Containment::Off).run(&request).unwrap();
    assert_eq!((run.end, run.files), (End::Exited(0), vec![None]));
    assert_eq!(fs::read(answer).unwrap(), b"42");
}

#[test]
fn the_jvm_gets_the_memory_limit_as_its_heap() {
    needs!("javac");
    let folder = Folder::new();
    let program = folder.build(
        "Heap.java",
        "public class Heap {
            static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
            public static void main(String[] args) {
                byte[] all = new byte[new java.util.Scanner(System.in).nextInt() << 20];
                System.out.print(all.length + depth(1000000));
            } }",
    );
    assert_eq!(output(run(&program, "200")), ((200 << 20) + 1_000_000).to_string());
    assert_eq!(run(&program, "300").end, End::MemoryLimit);
}

#[test]
fn sanitizers_catch_what_a_plain_build_lets_pass() {
    let folder = Folder::new();
    let sanitize = BuildOptions { sanitize: true, ..BuildOptions::default() };
    let rust = r#"fn main() { print!("{}", std::hint::black_box(255u8) + 1) }"#;
    assert_eq!(output(run(&folder.build("wrap.rs", rust), "")), "0");
    assert_eq!(
        run(&folder.try_build("wrap.rs", rust, &sanitize).unwrap(), "").end,
        End::Exited(101)
    );

    needs!("gcc");
    let c = r#"#include <stdio.h>
        #include <stdlib.h>
        int main() { int i, *volatile a = calloc(4, 4); scanf("%d", &i); printf("%d", a[i] + 2147483646 + i); }"#;
    let program = folder.try_build("past.c", c, &sanitize).unwrap();
    assert_eq!(output(run(&program, "0")), "2147483646");
    for (input, complaint) in [("2", "signed integer overflow"), ("4", "heap-buffer-overflow")] {
        let run = run(&program, input);
        assert!(
            run.end == End::Exited(1) && text(&run.stderr).contains(complaint),
            "{}",
            text(&run.stderr)
        );
    }
}
