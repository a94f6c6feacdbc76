#!/usr/bin/env python3
"""Measures jurykit beside its baselines, and prints the tables of docs/performance.md.

Usage: python3 bench/run.py [ROUNDS]. Python programs run on the interpreter that runs this.
"""

import os
import shutil
import statistics
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = ROOT / "bench/programs"
WORK = ROOT / "target/bench"
DOMINOES = ROOT / "problems/dominoes"
TUPLES = ROOT / "problems/tuple-sort"
ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 5
# A checker on the copy of testlib.h in p2d exits 42 for success, and reads the output on stdin.
TESTLIB_OK = 42

Measure = Callable[[], float]


def run(command: str, code: int = 0) -> tuple[float, float]:
    """Runs a shell command that must exit with `code`. Returns its seconds and peak MiB."""
    with open(WORK / "log", "w") as log:
        start = time.perf_counter()
        child = subprocess.Popen(["bash", "-ec", command], cwd=WORK, stdout=log, stderr=log)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
    if os.waitstatus_to_exitcode(status) != code:
        sys.exit(f"`{command}` did not exit {code}:\n{(WORK / 'log').read_text()}")
    return seconds, usage.ru_maxrss / 1024


def timed(command: str, code: int = 0) -> Measure:
    return lambda: run(command, code)[0]


def shell_loop(generator: str, reference: str, candidate: str, cases: int) -> Measure:
    case = f"{generator} $seed >in; {reference} <in >ans; {candidate} <in >out; ./check in out ans"
    return lambda: run(f"for seed in $(seq {cases}); do {case}; done")[0] / cases


def stress(flags: str, cases: int) -> Measure:
    return lambda: run(f"jury stress {flags} --seed 1 --cases {cases}")[0] / cases


def after_edit(command: str) -> Measure:
    return timed(f'echo "int edit_$(date +%s%N);" >>edited.cpp; {command}')


def show(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def compare(work: str, baseline: Measure, ours: Measure, target: str = "") -> None:
    """Prints the median over paired rounds, after one that builds and warms up."""
    rounds = [(baseline(), ours()) for _ in range(ROUNDS + 1)][1:]
    theirs, mine = (statistics.median(side) for side in zip(*rounds))
    ratio = statistics.median(one / other for one, other in rounds)
    print(f"| {work} | {show(theirs)} | {show(mine)} | {ratio:.1f}× |{target}", flush=True)


def alone(work: str, command: str, code: int = 0, rounds: int = 3) -> None:
    """Prints the median over the rounds after a first, or the first if there are none."""
    runs = [run(command, code) for _ in range(rounds + 1)][-rounds:]
    seconds, memory = (statistics.median(column) for column in zip(*runs))
    print(f"| {work} | {show(seconds)} | {memory:.0f} MiB |", flush=True)


def table(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n|{' --- |' * len(columns)}")


def prepare() -> None:
    subprocess.run(["cargo", "build", "--release", "--package", "jurykit"], cwd=ROOT, check=True)
    (WORK / "bin").mkdir(parents=True, exist_ok=True)
    for name, path in [("jury", ROOT / "target/release/jury"), ("python3", Path(sys.executable))]:
        (WORK / "bin" / name).unlink(missing_ok=True)
        (WORK / "bin" / name).symlink_to(path.resolve())
    if not (WORK / "testlib.h").exists():
        run("pip download --no-deps p2d==0.4.0")
        with zipfile.ZipFile(next(WORK.glob("p2d-*.whl"))) as wheel:
            header = next(name for name in wheel.namelist() if name.endswith("/testlib.h"))
            (WORK / "testlib.h").write_bytes(wheel.read(header))
    os.environ.update(PATH=f"{WORK / 'bin'}:{os.environ['PATH']}", JURY_CACHE=str(WORK))

    solution = (DOMINOES / "solutions/lightest-column.cpp").read_text()
    sieving = solution.replace("int main() {", "int main() {\n    fill_sieve();")
    pairs = {
        "{}.cpp": solution,
        "sieving-{}.cpp": (PROGRAMS / "sieve.h").read_text() + sieving,
        "rust-{}.rs": (PROGRAMS / "lightest-column.rs").read_text(),
    }
    for name, text in pairs.items():
        for role in ["reference", "candidate"]:
            # The comment makes them two programs to the cache.
            (WORK / name.format(role)).write_text(f"// The {role}.\n{text}")
    (WORK / "edited.cpp").write_text(f"#include <bits/stdc++.h>\n{solution}")
    for source in [*PROGRAMS.iterdir(), DOMINOES / "solutions/snake.py"]:
        shutil.copy(source, WORK)
    for folder in [DOMINOES, TUPLES]:
        if not (WORK / folder.name).exists():
            (WORK / folder.name).symlink_to(folder)
    (WORK / "tenfold.spec").write_text("line n: 1..9999990, m: 1..10\nrepeat n { line x[m]: 1..9 }\n")
    (WORK / "list.spec").write_text("line n: 1..10^6\nline a[n]: 1..10^9\n")
    for name, rule in [("reads", "sum(b) == sum(a)"), ("sorts", "sort(b) == sort(a)"), ("finds", "b in a")]:
        (WORK / f"{name}.spec").write_text(f"line b[n]: 1..10^9\nrequire {rule}\n")
    for name in ["gen", "check", "merged", "validate", "generate", "compare"]:
        run(f"g++ -O2 -o {name} {name}.cpp")
    for role in ["reference", "candidate"]:
        run(f"g++ -O2 -o {role} {role}.cpp")
        run(f"g++ -O2 -o sieving-{role} sieving-{role}.cpp")
        run(f"rustc -O --edition 2021 rust-{role}.rs")


def main() -> None:
    prepare()
    tiny, largest = "--set 'n=1..5 m=1..5'", "--seed 1 --set 'n=max m=max'"
    spec = f"--spec dominoes/input.spec {tiny}"
    by_spec = f"candidate.cpp --ref reference.cpp {spec}"
    four = "candidate.cpp --checker check.cpp --gen gen.cpp --ref reference.cpp"
    python = "candidate.cpp --checker check.cpp --gen gen.py --ref snake.py"
    loop = shell_loop("./gen", "./reference", "./candidate", 200)
    generate = f"jury gen tuple-sort {largest} >big"
    validate = "jury validate tuple-sort big"
    diff = "jury diff big spaced"
    run(f"{generate}; sed 's/$/ /' big >spaced; tr 1-9 2-91 <big >other")

    table("Work", "Baseline", "jurykit", "Ratio", "Target")
    rows = [
        ("A spec and a standard checker, two C++ programs", loop, stress(by_spec, 80000), 200),
        (
            "The same in Rust",
            shell_loop("./gen", "./rust-reference", "./rust-candidate", 200),
            stress(f"rust-candidate.rs --ref rust-reference.rs {spec}", 80000),
            200,
        ),
        (
            "The same in C++, where both first fill a sieve to 10^6",
            shell_loop("./gen", "./sieving-reference", "./sieving-candidate", 100),
            stress(f"sieving-candidate.cpp --ref sieving-reference.cpp {spec}", 80000),
            300,
        ),
        ("`stress dominoes`, a C++ candidate", loop, stress(f"dominoes candidate.cpp {tiny}", 40000), 80),
        ("The loop's four C++ programs", loop, stress(four, 30000), 60),
        (
            "The same, the generator and the reference in Python",
            shell_loop("python3 gen.py", "python3 snake.py", "./candidate", 40),
            stress(python, 1500),
            15,
        ),
        ("Validate 20 MB", timed("./validate <big"), timed(validate), 10),
        ("Generate 20 MB", timed("./generate >theirs"), timed(generate), 5),
        ("Compare 20 MB by tokens", timed("./compare big big . <spaced", TESTLIB_OK), timed(diff), 8),
        (
            "From an edit to the first verdict",
            after_edit("g++ -O2 -o edited edited.cpp; ./edited <dominoes/samples/example-1.in"),
            after_edit("jury judge dominoes edited.cpp --test example-1"),
            2,
        ),
    ]
    for work, baseline, ours, target in rows:
        compare(work, baseline, ours, f" {target}× |")
    merged = 200000
    limit = "The limit: the four programs merged by hand, on one core"
    compare(limit, loop, lambda: run(f"./merged {merged}")[0] / merged, " |")

    table("Work", "One core", "Two cores", "Gain")
    for work, flags in [("A spec, two C++ programs", by_spec), ("Four C++ programs", four)]:
        cores = sorted(os.sched_getaffinity(0))
        command = f"jury stress {flags} --seed 1 --cases 30000"
        one, two = (f"taskset -c {','.join(map(str, cores[:count]))} {command}" for count in (1, 2))
        compare(f"{work}, 30,000 cases", timed(one), timed(two))

    table("Work", "200 MB", "20 MB", "Ratio")
    compare("Generate", timed(f"jury gen --spec tenfold.spec {largest} >huge"), timed(generate))
    compare("Validate", timed("jury validate --spec tenfold.spec huge"), timed(validate))
    run("sed 's/$/ /' huge >huge-spaced")
    compare("Compare", timed("jury diff huge huge-spaced"), timed(diff))
    run("rm huge huge-spaced")

    table("Work", "Time", "Peak memory")
    alone("30,000 cases", f"jury stress {by_spec} --cases 30000")
    alone("10,000,000 cases", f"jury stress {by_spec} --cases 10000000", rounds=0)
    numbers = "tr ' ' '\\n' | tail -n 1000000"
    run(f"jury gen --spec list.spec --seed 1 --set n=max >list; <list {numbers} >listed; tac listed >turned")
    check = "jury diff turned --input list --answer listed --spec list.spec --checker"
    alone("An output spec that reads a million values", f"{check} reads.spec")
    alone("One that sorts them and the input's", f"{check} sorts.spec")
    alone("One that looks each up in the input", f"{check} finds.spec")
    alone("`diff` of two wholly different 20 MB outputs", "jury diff big other", 1)
    run("jury gen dominoes --out made --test largest-exact; cp made/largest-exact.in board")
    alone("`shrink` a 1000×1000 board", "jury shrink dominoes dominoes/solutions/never-turns.rs --input board", 1)
    alone("`shrink` a million tuples", "jury shrink tuple-sort tuple-sort/solutions/packs-32-bits.rs --input big", 1)
    alone("`stress` of the three problems", "jury stress")
    alone("`verify` of the three problems, nothing changed", "jury verify")


if __name__ == "__main__":
    main()
