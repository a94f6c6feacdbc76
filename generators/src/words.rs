use crate::Random;

impl Random {
    /// Draws `len` independent uniform letters of `alphabet`, in O(len + alphabet).
    ///
    /// A letter that is listed twice is twice as likely: `"...#"` makes a maze one quarter wall.
    ///
    /// # Panics
    /// If a letter is wanted and the alphabet is empty.
    pub fn word(&mut self, len: usize, alphabet: &str) -> String {
        let letters: Vec<char> = alphabet.chars().collect();
        (0..len).map(|_| self.pick(&letters)).collect()
    }

    /// Draws a uniform palindrome of `len` letters of `alphabet`, in O(len + alphabet).
    ///
    /// # Panics
    /// If a letter is wanted and the alphabet is empty.
    pub fn palindrome(&mut self, len: usize, alphabet: &str) -> String {
        let half = self.word(len.div_ceil(2), alphabet);
        half.chars().chain(half.chars().rev().skip(len % 2)).collect()
    }
}

/// The first `len` letters of the Fibonacci word, in O(len).
///
/// Its many borders and repeats make the worst case of many string algorithms.
///
/// ```
/// assert_eq!(jurykit_generators::fibonacci_word(8, ['a', 'b']), "abaababa");
/// ```
pub fn fibonacci_word(len: usize, letters: [char; 2]) -> String {
    let mut word = letters.to_vec();
    let mut shorter = 1;
    while word.len() < len {
        let longer = word.len();
        word.extend_from_within(..shorter.min(len - longer));
        shorter = longer;
    }
    word[..len].iter().collect()
}

/// The first `len` letters of the Thue–Morse word, in O(len).
///
/// At a length of 1024, or any multiple of it, the word and the one with its letters exchanged
/// have the same polynomial hash modulo 2^64, for every odd base.
///
/// ```
/// assert_eq!(jurykit_generators::thue_morse_word(8, ['a', 'b']), "abbabaab");
/// ```
pub fn thue_morse_word(len: usize, letters: [char; 2]) -> String {
    (0..len).map(|place| letters[place.count_ones() as usize % 2]).collect()
}
