//! The values behind a seed are a promise. If this fails, mend the code, never `frozen.txt`;
//! a new function adds a line at its end.

use jurykit_generators::rand::Rng;
use jurykit_generators::*;

#[test]
fn the_stream_is_chacha8() {
    // The published keystream for a key and nonce of zeros.
    let mut bytes = [0; 8];
    Random::new(0).fill_bytes(&mut bytes);
    assert_eq!(bytes, [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]);
}

/// Each call's name, its value from seed 2024, and the next draw, which pins the words it took.
macro_rules! vectors {
    ($random:ident; $($name:literal => $call:expr,)*) => {
        [$({
            let $random = &mut Random::new(2024);
            let value = $call;
            format!("{}: {value:?}, then {}", $name, $random.below(1000))
        }),*]
    };
}

#[test]
fn every_function_keeps_its_values() {
    let actual = vectors! { r;
        "named" => Random::named("gen", 7).next_u64(),
        "args" => {
            let mut args = Args::new(["5", "path", "7"]);
            let _: (u8, TreeShape) = (args.take("n").unwrap(), args.take("shape").unwrap());
            args.into_random("gen").unwrap().next_u64()
        },
        "below" => [1, 10, 3 << 30, (1 << 32) - 1, 1 << 32, 3 << 40, u64::MAX].map(|n| r.below(n)),
        "rejections" => (0..1000).map(|_| r.below(3 << 30) + r.below(3 << 40)).sum::<u64>(),
        "int" => (r.int(-5..=5), r.int(i64::MIN..=i64::MAX), r.int(0..=u128::MAX / 3)),
        "ints" => r.ints(8, 1..=9),
        "weighted" => [-5, -1, 0, 1, 5].map(|lean| r.weighted(1..=1000, lean)),
        "log_uniform" => [(); 6].map(|()| r.log_uniform(1..=1_000_000_000)),
        "real" => [r.real(), r.real()],
        "chance" => [(); 8].map(|()| r.chance(1, 3)),
        "pick" => [(); 6].map(|()| *r.pick(&['a', 'b', 'c'])),
        "pick_weighted" => [(); 6].map(|()| *r.pick_weighted(&[('a', 1), ('b', 3)])),
        "permutation" => r.permutation(10),
        "distinct" => (r.distinct(5, 1..=6), r.distinct(3, 0..=u64::MAX)),
        "partition" => [20, 45, 70].map(|total| r.partition(total, 9, 1..=9)),
        "uniform" => r.parents(12, TreeShape::Uniform),
        "shallow" => r.parents(12, TreeShape::Shallow),
        "deep" => r.parents(12, TreeShape::Deep),
        "path" => r.parents(12, TreeShape::Path),
        "star" => r.parents(12, TreeShape::Star),
        "caterpillar" => r.parents(11, TreeShape::Caterpillar),
        "binary" => r.parents(12, TreeShape::Binary),
        "broom" => r.parents(11, TreeShape::Broom),
        "spider" => r.parents(12, TreeShape::Spider),
        "tree" => r.tree(6, TreeShape::Uniform),
        "graph" => r.graph(9, 5),
        "connected_graph" => r.connected_graph(5, 7, TreeShape::Path),
        "bipartite_graph" => r.bipartite_graph(3, 4, 5),
        "directed_graph" => r.directed_graph(4, 5),
        "dag" => r.dag(5, 6),
        "prime" => (r.prime(1..=100), r.prime(1..=u64::MAX)),
        "word" => r.word(12, "abc"),
        "palindrome" => r.palindrome(11, "abc"),
        "string" => r.string(&Pattern::new(r"([A-Z]\w{2,5}|no|.)-?\d{8}").unwrap()),
        "fibonacci_word" => fibonacci_word(15, ['a', 'b']),
        "thue_morse_word" => thue_morse_word(15, ['a', 'b']),
        "points_in_general_position" => r.points_in_general_position(5, -50..=49),
        "convex_polygon" => r.convex_polygon(5, -50..=50),
        "tight convex_polygon" => r.convex_polygon(11, 0..=7),
        "anti_unordered_map" => anti_unordered_map(14, 100),
        "anti_python_dict" => anti_python_dict(14, 100),
        "anti_quicksort" => [Pivot::Middle, Pivot::MedianOfThree].map(|p| anti_quicksort(9, p)),
        "anti_sort" => anti_sort(6, |_, compare| _ = [(3, 1), (3, 4), (0, 5)].map(|(a, b)| compare(a, b))),
    };
    let expected: Vec<&str> = include_str!("frozen.txt").lines().collect();
    for (index, line) in actual.iter().enumerate() {
        assert_eq!(Some(line.as_str()), expected.get(index).copied());
    }
    assert_eq!(actual.len(), expected.len());
}
