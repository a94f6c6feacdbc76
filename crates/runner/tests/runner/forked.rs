//! A run forked from a warm copy must be just like an ordinary one.

#![cfg(target_os = "linux")]

use crate::folder::{Folder, LIMITS, needs, output, text};
use jurykit_runner::{Arg, Containment, End, Limits, Program, Request, Run, Start, Worker};
use std::time::Duration;

const TIGHT: Limits = Limits {
    cpu: Duration::from_millis(500),
    wall: Duration::from_millis(700),
    memory: 128 << 20,
    ..LIMITS
};

/// Runs a program the ordinary way, then twice warm, and returns the run that all agree on.
#[track_caller]
fn both_ways(worker: &mut Worker, program: &Program, args: &[Arg], limits: Limits) -> Run {
    let files = Request {
        input_file: Some("input.txt"),
        collect: &["output.txt"],
        ..Request::new(program, limits)
    };
    let request = Request { args, stdin: b"7 8\n9\n", ..files };
    let seen = |run: &Run| {
        (
            run.end,
            text(&run.stdout),
            run.files.clone(),
            text(&run.stderr).lines().last().map(String::from),
        )
    };
    let fresh = worker.run(&request).unwrap();
    for _ in 0..2 {
        let warm = worker.run(&Request { start: Start::Forked, ..request }).unwrap();
        assert_eq!(seen(&warm), seen(&fresh), "{args:?}");
        assert_eq!((warm.start, fresh.start), (Start::Forked, Start::Fresh));
    }
    fresh
}

#[test]
fn cpp_behaves_the_same() {
    needs!("g++");
    let folder = Folder::new();
    let program = folder.build("habits.cpp", include_str!("programs/habits.cpp"));
    let worker = &mut Worker::new(Containment::On);
    let roomy = Limits { memory: TIGHT.memory, ..LIMITS };
    for (habit, limits, end) in [
        ("exit", roomy, End::Exited(3)),
        ("unflushed", roomy, End::Exited(0)),
        ("threads", roomy, End::Exited(0)),
        ("recurse", roomy, End::Exited(0)),
        ("crash", roomy, End::Signaled(11)),
        ("throw", roomy, End::Signaled(6)),
        ("spin", TIGHT, End::CpuLimit),
        ("sleep", TIGHT, End::WallLimit),
        ("grow", roomy, End::MemoryLimit),
        ("flood", roomy, End::OutputLimit),
        ("vandal", roomy, End::Exited(0)),
    ] {
        assert_eq!(both_ways(worker, &program, &[Arg::Text(habit)], limits).end, end, "{habit}");
    }
    let redirected = both_ways(worker, &program, &[Arg::Text("freopen")], roomy);
    assert_eq!(redirected.files, [Some(b"7destroyed\n".to_vec())]);
    let printed = output(both_ways(worker, &program, &[Arg::Text("file"), Arg::File(b"f")], roomy));
    assert!(
        printed.starts_with("built 7\n1 1 ") && printed.ends_with("\nfdestroyed\n"),
        "{printed}"
    );
}

#[test]
fn rust_behaves_the_same_contained_or_not() {
    let folder = Folder::new();
    let source = r#"fn main() {
        let word = std::env::args().nth(1).unwrap();
        std::thread::spawn(|| print!("{}", std::io::read_to_string(std::io::stdin()).unwrap())).join().unwrap();
        print!("{}", word.parse::<u8>().unwrap());
    }"#;
    let program = folder.build("a.rs", source);
    for containment in [Containment::On, Containment::Off] {
        let worker = &mut Worker::new(containment);
        assert_eq!(output(both_ways(worker, &program, &[Arg::Text("5")], LIMITS)), "7 8\n9\n5");
        assert_eq!(both_ways(worker, &program, &[Arg::Text("")], LIMITS).end, End::Exited(101));

        let long = format!("{}6", "0".repeat(5000));
        let run = worker.run(&Request {
            args: &[Arg::Text(&long)],
            start: Start::Forked,
            ..Request::new(&program, LIMITS)
        });
        assert_eq!(output(run.unwrap()), "6");
    }
}

#[test]
fn python_behaves_the_same() {
    needs!("python3");
    let folder = Folder::new();
    let worker = &mut Worker::new(Containment::On);
    for (source, status, printed) in [
        ("print(open(0).read().split())", 0, "['7', '8', '9']\n"),
        ("import sys\nsys.stdout.buffer.write(sys.stdin.buffer.readline())", 0, "7 8\n"),
        (
            "import os\nprint(len(os.read(0, os.fstat(0).st_size)), open('input.txt').read(1))",
            0,
            "6 7\n",
        ),
        (
            "import sys\nprint(__name__, sys.argv[1], open(sys.argv[2]).read())",
            0,
            "__main__ я file\n",
        ),
        ("import sys\nprint(1)\nsys.exit(4)", 4, "1\n"),
        ("import sys\nsys.exit('why')", 1, ""),
        ("import sys\nsys.exit(0.0)", 1, ""),
        ("print(input())\nexit()\nprint(2)", 0, "7 8\n"),
        ("import os\nprint(1)\nos._exit(0)", 0, ""),
        ("print(1 // 0)", 1, ""),
        ("import math\nmath.n = getattr(math, 'n', 0) + 1\nprint(math.n)", 0, "1\n"),
        ("import atexit\natexit.register(print, 'last')", 0, "last\n"),
        ("out = open(1, 'w')\nout.write('kept')", 0, "kept"),
        ("import sys\nsys.stdout = open('output.txt', 'w')\nprint(1)", 0, ""),
        ("import sys\nprint(1)\nsys.stdout.close()", 0, "1\n"),
        ("class A:\n  def __del__(self): print('gone')\na = A()", 0, "gone\n"),
        (
            "import threading, time\nthreading.Thread(target=lambda: (time.sleep(.02), print(1))).start()",
            0,
            "1\n",
        ),
        (
            "import sys\nsys.setrecursionlimit(10**6)\nf = lambda n: n and f(n - 1) + 1\nprint(f(10**5))",
            0,
            "100000\n",
        ),
    ] {
        let run = both_ways(
            worker,
            &folder.build("a.py", source),
            &[Arg::Text("я"), Arg::File(b"file")],
            LIMITS,
        );
        assert_eq!((run.end, &*text(&run.stdout)), (End::Exited(status), printed), "{source}");
    }
    for (source, limits, end) in [
        ("while True: pass", TIGHT, End::CpuLimit),
        ("while True: print('more' * 99)", LIMITS, End::OutputLimit),
        ("a = [0] * 10**13", LIMITS, End::MemoryLimit),
        ("print(*set('ordered alike'))", LIMITS, End::Exited(0)),
    ] {
        assert_eq!(both_ways(worker, &folder.build("a.py", source), &[], limits).end, end);
    }
}

#[test]
fn each_python_case_draws_its_own_random_numbers() {
    needs!("python3");
    let folder = Folder::new();
    let mut worker = Worker::new(Containment::On);
    let program = folder.build("a.py", "import random\nprint(random.getrandbits(99))");
    let mut draw = || {
        output(
            worker
                .run(&Request { start: Start::Forked, ..Request::new(&program, LIMITS) })
                .unwrap(),
        )
    };
    assert_ne!(draw(), draw());
}
