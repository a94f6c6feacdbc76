use std::collections::BTreeSet;

use jurykit_generators::rand::RngExt;
use jurykit_generators::{Random, is_prime, next_prime, previous_prime};

use crate::assert_uniform;

#[test]
fn neighbouring_seeds_start_with_unrelated_draws() {
    let mut seeds = 0..;
    assert_uniform(16, |_| Random::new(seeds.next().unwrap()).below(16));
}

#[test]
fn two_generators_given_one_seed_are_unrelated() {
    let mut seeds = 0..;
    assert_uniform(16, |_| {
        let seed = seeds.next().unwrap();
        ["a", "b"].map(|name| Random::named(name, seed).below(4))
    });
}

#[test]
fn bounds_that_do_not_divide_a_word_have_no_bias() {
    // A plain remainder would double the first third; a plain product, the multiples of three.
    assert_uniform(3, |random| random.below(3 << 30) >> 30);
    assert_uniform(3, |random| random.below(3 << 30) % 3);
    assert_uniform(3, |random| random.below(3 << 62) >> 62);
    assert_uniform(3, |random| random.int(0..=(3_u128 << 126) - 1) >> 126);
}

#[test]
fn a_range_may_span_its_whole_type() {
    macro_rules! check {
        ($($type:ty)*) => {$(
            assert_uniform(4, |random| random.int(<$type>::MIN..=<$type>::MAX) >> (<$type>::BITS - 2));
            assert_uniform(2, |random| random.int(<$type>::MAX - 1..=<$type>::MAX));
            assert_eq!(Random::new(1).int(<$type>::MIN..=<$type>::MIN), <$type>::MIN);
        )*};
    }
    check!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
}

#[test]
fn draws_do_not_depend_on_the_type() {
    let narrow = Random::new(1).ints(100, -2_000_000_000_i32..=2_000_000_000);
    let wide = Random::new(1).ints(100, -2_000_000_000_i128..=2_000_000_000);
    assert!(narrow.into_iter().map(i128::from).eq(wide));
    for bound in [1, 10, (1 << 32) - 1, 1 << 32, (1 << 32) + 1, u64::MAX] {
        assert_eq!(Random::new(1).below(bound), Random::new(1).int(0..=bound - 1));
    }
}

#[test]
#[should_panic(expected = "the empty range 1..=0")]
fn an_empty_range_is_named() {
    let n = 0;
    Random::new(1).int(1..=n);
}

#[test]
fn weighted_draws_lean_as_documented_and_stay_in_range() {
    let mut random = Random::new(1);
    for (lean, mean) in [(0, 500), (3, 800), (-3, 200)] {
        let draws: Vec<i32> = (0..4000).map(|_| random.weighted(0..=1000, lean)).collect();
        assert!(draws.iter().all(|draw| (0..=1000).contains(draw)));
        assert!((draws.iter().sum::<i32>() / 4000 - mean).abs() < 20, "{lean}");
    }
}

#[test]
fn log_uniform_draws_give_every_magnitude_its_turn() {
    assert_uniform(65, |random| random.log_uniform(0..=u64::MAX).leading_zeros());
    assert_uniform(129, |random| random.log_uniform(0..=u128::MAX).leading_zeros());
    let mut random = Random::new(1);
    let seen: BTreeSet<i8> = (0..1000).map(|_| random.log_uniform(-3..=7)).collect();
    assert!(seen.into_iter().eq(-3..=7));
}

#[test]
fn chances_picks_and_reals_are_fair() {
    assert_uniform(2, |random| random.chance(3, 6));
    assert_uniform(1, |random| (random.chance(0, 5), random.chance(5, 5)));
    assert_uniform(3, |random| *random.pick(&['a', 'b', 'c']));
    assert_uniform(2, |random| *random.pick_weighted(&[(1, 1), (9, 0), (2, 3), (1, 2)]));
    assert_uniform(10, |random| (random.real() * 10.0).floor() as i32);
}

#[test]
fn distributions_of_rand_draw_from_the_stream() {
    assert_uniform(6, |random| random.random_range(1..=6));
}

#[test]
fn primality_agrees_with_trial_division() {
    let by_trial = |n: u64| n > 1 && (2..=n.isqrt()).all(|d| !n.is_multiple_of(d));
    for n in (0..20_000).chain((1 << 32) - 300..(1 << 32) + 300) {
        assert_eq!(is_prime(n), by_trial(n), "{n}");
    }
}

#[test]
fn strong_pseudoprimes_are_not_prime() {
    for n in [1_373_653, 3_215_031_751, 4_759_123_141, 3_825_123_056_546_413_051] {
        assert!(!is_prime(n), "{n}");
    }
}

#[test]
fn the_search_for_a_prime_ends_where_the_type_does() {
    assert_eq!(previous_prime(u64::MAX), Some(u64::MAX - 58));
    assert_eq!((next_prime(u64::MAX - 57), previous_prime(1)), (None, None));
    assert_eq!((next_prime(0), next_prime(7), previous_prime(7)), (Some(2), Some(7), Some(7)));
}

#[test]
fn primes_are_uniform_whatever_the_gaps_between_them() {
    assert_uniform(8, |random| random.prime(0..=22).unwrap());
    let mut random = Random::new(1);
    assert!(is_prime(random.prime(0..=u64::MAX).unwrap()));
    assert_eq!(random.prime(24..=28).unwrap_err().to_string(), "there is no prime from 24 to 28");
    let widest_gap = 18_361_375_334_787_046_697;
    assert!(random.prime(widest_gap + 1..=widest_gap + 1549).is_err());
    assert_eq!(random.prime(widest_gap + 1..=widest_gap + 1550), Ok(widest_gap + 1550));
}
