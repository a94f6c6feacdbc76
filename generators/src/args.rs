use std::fmt::Display;
use std::str::FromStr;

use crate::error::ensure;
use crate::{Error, Random};

/// A generator's command line: positional arguments, then an optional seed.
///
/// ```
/// use jurykit_generators::Args;
///
/// let mut args = Args::new(["100", "7"]);
/// let n: usize = args.take("n")?;
/// let mut random = args.into_random("gen-array")?;
/// assert_eq!(random.ints(n, 1..=9).len(), 100);
/// # Ok::<(), jurykit_generators::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Args {
    words: Vec<String>,
    taken: usize,
}

impl Args {
    /// The arguments that this program was started with.
    pub fn from_env() -> Self {
        Self::new(std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()))
    }

    /// The given arguments, without a program name.
    pub fn new(words: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { words: words.into_iter().map(Into::into).collect(), taken: 0 }
    }

    /// Parses the next argument; `name` stands for it in messages.
    ///
    /// # Errors
    /// If it is missing or is not a `T`.
    pub fn take<T: FromStr<Err: Display>>(&mut self, name: &str) -> Result<T, Error> {
        let place = self.taken + 1;
        let Some(word) = self.words.get(self.taken) else {
            return Err(Error::new(format!("argument {place} ({name}) is missing")));
        };
        self.taken = place;
        word.parse()
            .map_err(|why| Error::new(format!("argument {place} ({name}) is {word:?}: {why}")))
    }

    /// Reads the seed, which is 0 if left out, and starts its stream.
    ///
    /// The stream depends on `name` and on the arguments taken too, so tests that share a seed
    /// are still unrelated.
    ///
    /// # Errors
    /// If the seed is not a `u64`, or more arguments follow it.
    pub fn into_random(mut self, name: &str) -> Result<Random, Error> {
        let description = format!("{name}\0{}", self.words[..self.taken].join("\0"));
        let seed = if self.taken < self.words.len() { self.take("seed")? } else { 0 };
        let extra = &self.words[self.taken..];
        ensure!(extra.is_empty(), "unexpected arguments after the seed: {extra:?}");
        Ok(Random::named(&description, seed))
    }
}
