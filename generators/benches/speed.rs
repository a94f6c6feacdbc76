//! Times the library at the sizes that contests use: `cargo bench -p jurykit-generators`.

use std::hint::black_box;
use std::time::Instant;

use jurykit_generators::{Output, Pattern, Random, TreeShape};

const N: usize = 200_000;
const BILLION: i64 = 1_000_000_000;

/// Prints the best of five runs, which is the one least disturbed by other load.
fn time<T>(what: &str, mut work: impl FnMut(&mut Random) -> T) {
    let run = |seed| {
        let start = Instant::now();
        black_box(work(&mut Random::new(seed)));
        start.elapsed()
    };
    println!("{what:<44}{:>6.0} ms", (0..5).map(run).min().unwrap().as_secs_f64() * 1e3);
}

fn main() {
    let digits = Random::new(0).ints(10_000_000, 1..=9_u8);
    let name = Pattern::new("[A-Z][a-z]{2,9}").unwrap();
    time("10^7 digits drawn", |r| r.ints(10_000_000, 1..=9_u8));
    time("10^7 digits written", |_| Output::new(std::io::sink()).lines(digits.chunks(10)));
    time("2·10^5 distinct values of i64", |r| r.distinct(N, i64::MIN..=i64::MAX).unwrap());
    time("2·10^5 bounded parts", |r| r.partition(1_000_000, N, 1..=10).unwrap());
    time("2·10^5 strings by pattern", |r| Vec::from_iter((0..N).map(|_| r.string(&name))));
    time("2·10^5 primes up to 10^9", |r| {
        Vec::from_iter((0..N).map(|_| r.prime(1..=1_000_000_000)))
    });
    time("uniform tree, 2·10^5 vertices", |r| r.tree(N, TreeShape::Uniform));
    time("sparse connected graph, 2·10^5 edges", |r| {
        r.connected_graph(N / 2, N, TreeShape::Uniform).unwrap()
    });
    time("complete DAG, 2·10^5 edges", |r| r.dag(633, 633 * 632 / 2).unwrap());
    time("2·10^5 points in general position", |r| {
        r.points_in_general_position(N, -BILLION..=BILLION).unwrap()
    });
    time("convex polygon, 2·10^5 vertices", |r| r.convex_polygon(N, -BILLION..=BILLION).unwrap());
}
