//! New inputs for a problem that has no spec: a test with a few small changes. Most are not valid,
//! and the validator programs pick out those that are.

use jurykit_generators::Random;
use jurykit_text::{replaced, token_ranges};

/// Changes one of `inputs`, preferring the earlier ones. `None` if there is nothing to change.
pub(crate) fn draw(inputs: &[impl AsRef<[u8]>], random: &mut Random) -> Option<Vec<u8>> {
    let last = inputs.len().checked_sub(1)?;
    let mut input = inputs[random.weighted(0..=last, -1)].as_ref().to_vec();
    for _ in 0..random.log_uniform(1..=8) {
        input = change(&input, random)?;
    }
    Some(input)
}

#[derive(Clone, Copy)]
enum Change {
    SwapLines,
    CopyToken,
    AlterToken,
}

/// With their weights. The less a change disturbs the layout, the likelier its result is valid.
const CHANGES: [(Change, u32); 3] =
    [(Change::SwapLines, 1), (Change::CopyToken, 2), (Change::AlterToken, 3)];

fn change(input: &[u8], random: &mut Random) -> Option<Vec<u8>> {
    let tokens = token_ranges(input);
    tokens.first()?;
    let place = random.pick(&tokens).clone();
    let other = &input[random.pick(&tokens).clone()];
    let token = &input[place.clone()];
    let number = str::from_utf8(token).ok().and_then(|text| text.parse::<i64>().ok());
    let new = match (*random.pick_weighted(&CHANGES), number) {
        (Change::SwapLines, _) => return Some(swap_lines(input, random)),
        (Change::CopyToken, _) => other.to_vec(),
        (Change::AlterToken, Some(number)) => {
            let near = [
                number.saturating_add(1),
                number.saturating_sub(1),
                number.saturating_mul(2),
                number / 2,
                0,
                1,
            ];
            random.pick(&near).to_string().into_bytes()
        }
        (Change::AlterToken, None) => {
            let at = random.int(0..=token.len() - 1);
            replaced(token, at..at + 1, &[*random.pick(other)])
        }
    };
    Some(replaced(input, place, &new))
}

fn swap_lines(input: &[u8], random: &mut Random) -> Vec<u8> {
    let mut lines: Vec<&[u8]> = input.split_inclusive(|&byte| byte == b'\n').collect();
    let last = lines.len() - 1;
    lines.swap(random.int(0..=last), random.int(0..=last));
    lines.concat()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(jurykit_testing::seeded(256))]

        #[test]
        fn a_variant_keeps_the_number_of_tokens_and_lines(input in "([0-9a#-]{1,20}[ \n]){0,8}x\n", seed: u64) {
            let shape = |text: &[u8]| (token_ranges(text).len(), text.iter().filter(|&&byte| byte == b'\n').count());
            let variant = draw(&[input.as_bytes()], &mut Random::new(seed)).unwrap();
            prop_assert_eq!(shape(&variant), shape(input.as_bytes()));
        }
    }

    #[test]
    fn a_blank_input_has_no_variant() {
        assert_eq!(draw(&[b" \n"], &mut Random::new(1)), None);
        assert_eq!(draw(&[b""; 0], &mut Random::new(1)), None);
    }
}
