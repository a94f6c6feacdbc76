//! Sets of characters, such as `[a-z]`.

/// A set of printable ASCII characters.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Class {
    /// In order.
    pub members: Vec<u8>,
    table: [bool; 256],
}

impl Class {
    pub fn new(has: impl Fn(u8) -> bool) -> Self {
        let members: Vec<u8> = (b' '..=b'~').filter(|&byte| has(byte)).collect();
        let mut table = [false; 256];
        for &member in &members {
            table[usize::from(member)] = true;
        }
        Self { members, table }
    }

    #[inline]
    pub fn has(&self, byte: u8) -> bool {
        self.table[usize::from(byte)]
    }

    /// How many characters of a text are in the class.
    pub fn tally(&self, text: &[u8]) -> usize {
        text.iter().filter(|&&byte| self.has(byte)).count()
    }
}
