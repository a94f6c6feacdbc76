use jurykit_generators::{Pattern, Random, fibonacci_word, thue_morse_word};

use crate::assert_uniform;

#[test]
fn words_and_palindromes_are_uniform() {
    assert_uniform(9, |random| random.word(2, "aя#"));
    for (len, palindromes) in [(0, 1), (1, 2), (4, 4), (5, 8)] {
        assert_uniform(palindromes, |random| {
            let word = random.palindrome(len, "aя");
            assert!(word.chars().count() == len && word.chars().eq(word.chars().rev()));
            word
        });
    }
}

#[test]
fn the_fibonacci_word_is_fixed_by_its_substitution() {
    for len in 0..200 {
        let word = fibonacci_word(len, ['a', 'b']);
        let image: String = word.chars().map(|c| if c == 'a' { "ab" } else { "a" }).collect();
        assert!(word.len() == len && image.starts_with(&word));
    }
}

#[test]
fn the_thue_morse_word_collides_with_its_opposite() {
    for (len, base) in [(1024, 3), (1024, 31), (1024, 1_000_000_007), (3072, 257)] {
        let [first, second] = [['a', 'b'], ['b', 'a']].map(|letters| thue_morse_word(len, letters));
        let hash = |word: &str| {
            word.bytes().fold(0_u64, |hash, c| hash.wrapping_mul(base).wrapping_add(c.into()))
        };
        assert!(first != second && hash(&first) == hash(&second));
    }
}

#[test]
fn a_pattern_makes_each_of_its_strings_and_no_other() {
    for (pattern, strings) in [
        ("", &[""][..]),
        ("[01]{2}", &["00", "01", "10", "11"]),
        ("yes|no|", &["yes", "no", ""]),
        (r"(?:я\.){1,2}[x]?", &["я.", "я.x", "я.я.", "я.я.x"]),
        (r"[\d&&[^1-8]]", &["0", "9"]),
        ("[^!-}]", &[" ", "~"]),
    ] {
        let pattern = Pattern::new(pattern).unwrap();
        assert_uniform(strings.len(), |random| {
            let string = random.string(&pattern);
            strings.iter().position(|&known| known == string).expect(&string)
        });
    }
}

#[test]
fn a_bad_pattern_is_explained() {
    for (pattern, message) in [
        ("ab+", "column 2: give this repetition a bound"),
        ("a[b", "column 2: unclosed character class"),
        ("^a", "leave anchors out"),
        ("(?i:a)", "flags are not supported"),
        ("[а-я]", "must be ASCII"),
        (r"[\n]", "no printable character"),
        ("a{3,2}", "invalid repetition count range"),
        ("((){99999}){99999}", "the limit is 10^8"),
        (&format!("{}{}", "(".repeat(9999), ")".repeat(9999)), "nested"),
    ] {
        let error = Pattern::new(pattern).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn no_text_makes_a_pattern_panic() {
    let mut random = Random::new(1);
    let mut accepted = 0;
    for len in (0..20_000).map(|i| i % 9) {
        if let Ok(pattern) = Pattern::new(&random.word(len, r"ad1я[]^-(){},|?*.\")) {
            accepted += 1;
            assert!(!random.string(&pattern).contains(|c: char| c > '~' && c != 'я'));
        }
    }
    assert!(accepted > 2000);
}
