use std::collections::BTreeSet;

use jurykit_generators::Random;

use crate::{all_different, assert_uniform, sorted};

#[test]
fn every_order_is_as_likely() {
    assert_uniform(6, |random| random.permutation(3));
    assert_uniform(24, |random| {
        let mut items = ['a', 'b', 'c', 'd'];
        random.shuffle(&mut items);
        items
    });
}

#[test]
fn a_permutation_holds_each_value_once() {
    for n in [0, 1, 2, 1000] {
        assert_eq!(sorted(Random::new(1).permutation(n)), Vec::from_iter(0..n));
    }
}

#[test]
fn distinct_values_come_in_every_choice_and_order() {
    assert_uniform(4 * 3 * 2, |random| random.distinct(3, 1..=4).unwrap());
    assert_uniform(10 * 9, |random| random.distinct(2, -5..=4).unwrap());
}

#[test]
fn a_short_sample_is_the_start_of_a_long_one() {
    // The short one takes the sparse path, and the long one the dense.
    let all = Random::new(1).distinct(1000, 1..=1000).unwrap();
    assert_eq!(Random::new(1).distinct(240, 1..=1000).unwrap(), all[..240]);
    assert_eq!(sorted(all), Vec::from_iter(1..=1000));
}

#[test]
fn distinct_values_may_span_a_whole_type() {
    let mut random = Random::new(1);
    assert!(all_different(random.distinct(256, i8::MIN..=i8::MAX).unwrap()));
    assert!(all_different(random.distinct(1000, i128::MIN..=i128::MAX).unwrap()));
}

#[test]
fn too_many_distinct_values_are_an_error() {
    let mut random = Random::new(1);
    let zero = 0;
    let error = random.distinct(6, 1..=5).unwrap_err();
    assert_eq!(error.to_string(), "cannot draw 6 distinct values from 1 to 5");
    assert!(random.distinct(1, 1..=zero).is_err());
    assert_eq!(random.distinct(0, 1..=zero), Ok(vec![]));
    assert!(random.distinct(usize::MAX, 0..=u64::MAX).is_err());
}

#[test]
fn a_partition_is_made_exactly_when_one_exists() {
    let mut random = Random::new(1);
    for (parts, low, high) in (0..125).map(|i| (i / 25, i / 5 % 5, i % 5)) {
        for total in 0..20 {
            let exists = parts * low <= total && total <= parts * high;
            let split = random.partition(total, parts as usize, low..=high);
            assert_eq!(split.is_ok(), exists, "{total} into {parts} of {low}..={high}");
            if let Ok(split) = split {
                assert_eq!((split.len() as u64, split.iter().sum()), (parts, total));
                assert!(split.iter().all(|part| (low..=high).contains(part)));
            }
        }
    }
}

#[test]
fn partitions_are_uniform_when_one_bound_cannot_bind() {
    assert_uniform(10, |random| random.partition(6, 3, 1..=u64::MAX).unwrap());
    assert_uniform(10, |random| random.partition(27, 3, 0..=10).unwrap());
}

#[test]
fn every_partition_can_come_up_when_both_bounds_bind() {
    let mut random = Random::new(1);
    let seen: BTreeSet<_> = (0..2000).map(|_| random.partition(4, 4, 0..=2).unwrap()).collect();
    assert_eq!(seen.len(), 19);
}

#[test]
fn partitions_hold_at_the_largest_sizes() {
    let mut random = Random::new(1);
    for (total, parts, high) in
        [(u64::MAX, 3, u64::MAX), (u64::MAX, 1, u64::MAX), (100_000, 200_000, 1)]
    {
        let split = random.partition(total, parts, 0..=high).unwrap();
        assert_eq!(split.iter().sum::<u64>(), total);
        assert!(split.iter().all(|&part| part <= high));
    }
}
