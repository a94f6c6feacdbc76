//! Dialogues between a solution and an interactor.

use crate::folder::{Folder, LIMITS, needs, text};
use jurykit_runner::{Arg, Containment, Dialogue, End, Limits, Program, Request, Worker};
use std::time::Duration;

const SHORT: Limits =
    Limits { cpu: Duration::from_millis(200), wall: Duration::from_millis(500), ..LIMITS };
const OK: End = End::Exited(0);
const REJECTED: End = End::Exited(1);
const STARVED: End = End::Exited(8);
const CRASHED: End = End::Signaled(6);

struct Stage {
    talker: Program,
    worker: Worker,
    _bench: Folder,
}

impl Stage {
    fn new() -> Stage {
        let folder = Folder::new();
        let talker = folder.build("talker.c", include_str!("programs/talker.c"));
        Stage { talker, worker: Worker::new(Containment::On), _bench: folder }
    }

    fn play(&mut self, solution: &str, interactor: &str, limits: [Limits; 2]) -> Dialogue {
        let steps = [solution, interactor]
            .map(|script| script.split(' ').map(Arg::Text).collect::<Vec<_>>());
        let [solution, interactor] = [0, 1]
            .map(|side| Request { args: &steps[side], ..Request::new(&self.talker, limits[side]) });
        self.worker.interact(&solution, &interactor).unwrap()
    }
}

fn ends(dialogue: &Dialogue) -> (End, End, bool) {
    (dialogue.solution.end, dialogue.interactor.end, dialogue.interactor_ended_first)
}

#[test]
fn who_ended_first_is_the_same_in_100_runs_of_100() {
    needs!("gcc");
    let mut stage = Stage::new();
    for (solution, interactor, expected) in [
        ("=1 hear crash", "hear reject", (STARVED, REJECTED, true)),
        ("=1 hear crash", "hear =-1 reject", (CRASHED, REJECTED, true)),
        ("=1 crash", "hear reject", (CRASHED, REJECTED, true)),
        ("=1 crash", "hear =2 hear", (CRASHED, STARVED, false)),
        ("", "=1 =2 hear", (OK, STARVED, false)),
        ("=1 hear crash", "hear =ok", (CRASHED, OK, true)),
    ] {
        for _ in 0..100 {
            assert_eq!(
                ends(&stage.play(solution, interactor, [LIMITS; 2])),
                expected,
                "{solution} / {interactor}"
            );
        }
    }
}

#[test]
fn every_dialogue_ends_and_the_side_at_fault_is_charged() {
    needs!("gcc");
    let mut stage = Stage::new();
    for (solution, interactor, expected) in [
        ("=1 spin", "hear reject", (End::CpuLimit, REJECTED, true)),
        ("spin", "hear", (End::CpuLimit, STARVED, false)),
        ("hang", "hear", (End::WallLimit, STARVED, false)),
        ("flood", "hear reject", (End::OutputLimit, REJECTED, true)),
        ("hear", "hang", (STARVED, End::WallLimit, true)),
        ("hear", "spin", (STARVED, End::CpuLimit, true)),
        ("chatter =1 hear", "chatter hear =2", (OK, OK, true)),
    ] {
        assert_eq!(
            ends(&stage.play(solution, interactor, [SHORT; 2])),
            expected,
            "{solution} / {interactor}"
        );
    }
    assert_eq!(ends(&stage.play("=1 hear", "hear nap =2", [SHORT, LIMITS])), (OK, OK, true));
}

#[test]
fn a_missing_flush_ends_at_the_wall_limit_with_the_transcript_so_far() {
    needs!("gcc");
    let dialogue = Stage::new().play("hear =a hear unflushed hear", "=1 hear =2 hear", [SHORT; 2]);
    assert_eq!(ends(&dialogue), (End::WallLimit, STARVED, false));
    assert_eq!(text(&dialogue.transcript), "< 1\n> a\n< 2\n");
}

#[test]
fn an_interactor_that_polls_is_shown_the_end_of_its_input_too() {
    needs!("python3");
    let folder = Folder::new();
    let solution = folder.build("a.py", "");
    let interactor = folder.build("b.py", "import select\nselect.select([0], [], [])");
    let [solution, interactor] = [&solution, &interactor].map(|it| Request::new(it, LIMITS));
    assert_eq!(
        ends(&Worker::new(Containment::On).interact(&solution, &interactor).unwrap()),
        (OK, OK, false)
    );
}

#[test]
fn java_talks_to_python_which_reads_and_writes_files() {
    needs!("javac", "python3");
    let folder = Folder::new();
    let java = "class A { public static void main(String[] a) {
        System.out.println(new java.util.Scanner(System.in).nextInt() + 1); } }";
    let python =
        "import sys\nprint(open(sys.argv[1]).read(), flush=True)\nopen('log', 'w').write(input())";
    let solution = folder.build("a.java", java);
    let interactor = folder.build("b.py", python);
    let interactor = Request {
        args: &[Arg::File(b"41")],
        collect: &["log"],
        ..Request::new(&interactor, LIMITS)
    };
    let dialogue = Worker::new(Containment::On)
        .interact(&Request::new(&solution, LIMITS), &interactor)
        .unwrap();
    assert_eq!(ends(&dialogue), (OK, OK, true));
    assert_eq!(dialogue.interactor.files, [Some(b"42".to_vec())]);
}
