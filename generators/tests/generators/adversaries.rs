use std::cmp::Ordering;
use std::io::Write;
use std::process::{Command, Stdio};

use jurykit_generators::{
    Output, Pivot, Random, anti_python_dict, anti_quicksort, anti_sort, anti_unordered_map,
};

use crate::{all_different, sorted};

type Compare<'a> = &'a mut dyn FnMut(usize, usize) -> Ordering;

fn quicksort(items: &mut [usize], choice: Pivot, compare: Compare) {
    let mut ranges = vec![(0, items.len() as isize - 1)];
    while let Some((low, high)) = ranges.pop() {
        if low >= high {
            continue;
        }
        let mut three = [low, (low + high) / 2, high].map(|place| items[place as usize]);
        if choice == Pivot::MedianOfThree {
            three.sort_by(|&a, &b| compare(a, b));
        }
        let mut i = low;
        let mut j = high;
        while i <= j {
            while compare(items[i as usize], three[1]).is_lt() {
                i += 1;
            }
            while compare(items[j as usize], three[1]).is_gt() {
                j -= 1;
            }
            if i <= j {
                items.swap(i as usize, j as usize);
                (i, j) = (i + 1, j - 1);
            }
        }
        ranges.extend([(low, j), (i, high)]);
    }
}

fn comparisons(mut permutation: Vec<usize>, pivot: Pivot) -> usize {
    let mut count = 0;
    quicksort(&mut permutation, pivot, &mut |a, b| {
        count += 1;
        a.cmp(&b)
    });
    assert_eq!(permutation, Vec::from_iter(0..permutation.len()));
    count
}

#[test]
fn quicksorts_turn_quadratic() {
    for pivot in [Pivot::Middle, Pivot::MedianOfThree] {
        for n in (0..6).chain(1000..1004) {
            let fitted = anti_sort(n, |items, compare| quicksort(items, pivot, compare));
            assert!(comparisons(fitted, pivot) >= n * n / 5, "{pivot:?} {n}");
            assert!(comparisons(anti_quicksort(n, pivot), pivot) >= n * n / 5, "{pivot:?} {n}");
        }
        assert!(comparisons(Random::new(1).permutation(1000), pivot) < 25_000);
    }
}

#[test]
fn keys_against_gcc_are_distinct_and_in_range() {
    for (count, max) in [(0, 0), (1, 1), (100, 100), (100, 1000), (5000, u64::MAX)] {
        let keys = anti_unordered_map(count, max).unwrap();
        assert!(keys.len() == count && all_different(&keys));
        assert!(keys.iter().all(|key| (1..=max).contains(key)));
    }
    assert_eq!(sorted(anti_unordered_map(99, 99).unwrap()), Vec::from_iter(1..=99));
    assert!(anti_unordered_map(100, 99).is_err());
}

/// Prints how many comparisons of keys the insertions made.
const UNORDERED_SET: &str = r#"
#include <cstdio>
#include <unordered_set>
long long compared;
struct Equal {
    bool operator()(long long a, long long b) const { return ++compared, a == b; }
};
int main() {
    std::unordered_set<long long, std::hash<long long>, Equal> set;
    for (long long key; std::scanf("%lld", &key) == 1;) set.insert(key);
    std::printf("%lld", compared);
}
"#;

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs GCC's library")]
fn the_real_unordered_set_turns_quadratic() {
    let run = |command: &mut Command, input: &[u8]| {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        child.stdin.take().unwrap().write_all(input)?;
        child.wait_with_output()
    };
    let program = concat!(env!("CARGO_TARGET_TMPDIR"), "/unordered-set");
    let arguments = ["-O1", "-xc++", "-", "-o", program];
    let Ok(built) = run(Command::new("g++").args(arguments), UNORDERED_SET.as_bytes()) else {
        return jurykit_testing::skip("g++ is missing");
    };
    assert!(built.status.success());
    for (count, max, least) in [
        (1200, 1 << 40, 1200 * 1200 / 4),
        (6000, 1 << 40, 6000 * 6000 / 4),
        (200_000, 10_000_000, 200_000 * 10),
    ] {
        let mut input = Vec::new();
        Output::new(&mut input).line(anti_unordered_map(count, max).unwrap());
        let printed = run(&mut Command::new(program), &input).unwrap().stdout;
        let compared: u64 = String::from_utf8(printed).unwrap().parse().unwrap();
        assert!(compared >= least, "{compared} comparisons for {count} keys");
    }
}

/// Python cannot count a dict's probes, so this follows the rules of CPython's `dictobject.c`.
fn dict_probes(keys: &[u64]) -> usize {
    let mut probes = 0;
    let mut insert = |table: &mut [Option<u64>], key: u64| {
        let mut slot = key as usize % table.len();
        let mut perturb = key as usize;
        while table[slot].is_some_and(|other| other != key) {
            probes += 1;
            perturb >>= 5;
            slot = (5 * slot + perturb + 1) % table.len();
        }
        table[slot].replace(key).is_none()
    };
    let mut table = vec![None; 8];
    let mut order = Vec::new();
    for &key in keys {
        if insert(&mut table, key) {
            order.push(key);
        }
        if order.len() > 2 * table.len() / 3 {
            table = vec![None; 2 * table.len()];
            order.iter().for_each(|&key| _ = insert(&mut table, key));
        }
    }
    probes
}

#[test]
fn a_python_dict_turns_quadratic() {
    for count in (0..100).chain(1360..1368) {
        let max = 9.max(2 * count as u64);
        let keys = anti_python_dict(count, max).unwrap();
        assert!(keys.len() == count && keys.iter().all(|key| (1..=max).contains(key)));
        assert!(dict_probes(&keys) >= count * count / 4, "{count}");
    }
    assert!(anti_python_dict(1000, 500).is_err());
}
