use std::io::{self, StdoutLock, Write};

use crate::{Edge, Error};

/// Lines gather until they fill a pipe's buffer, so that each write is worth its system call.
const BATCH: usize = 1 << 16;

/// Buffered output in the layout that strict validators demand: single spaces, and LF after
/// every line on every system.
///
/// ```
/// use jurykit_generators::Output;
///
/// let mut text = Vec::new();
/// let mut out = Output::new(&mut text);
/// out.line((3, "abc"));
/// out.line(vec![-1, 0, 1]);
/// out.edges(&[(0, 1), (2, 1)]);
/// out.finish()?;
/// assert_eq!(text, b"3 abc\n-1 0 1\n1 2\n3 2\n");
/// # Ok::<(), jurykit_generators::Error>(())
/// ```
///
/// Dropping it writes what is left, but only [`finish`](Self::finish) reports a failed write.
#[derive(Debug)]
pub struct Output<W: Write = StdoutLock<'static>> {
    sink: W,
    buffer: Vec<u8>,
    /// The first failure. Nothing is written after it, so the output never has a gap.
    status: io::Result<()>,
}

impl Output {
    /// Writes to the standard output.
    pub fn stdout() -> Self {
        Self::new(io::stdout().lock())
    }
}

impl<W: Write> Output<W> {
    /// Writes to `sink`.
    pub fn new(sink: W) -> Self {
        Self { sink, buffer: Vec::new(), status: Ok(()) }
    }

    /// Writes one line. An empty list makes an empty line.
    pub fn line(&mut self, fields: impl Fields) {
        let start = self.buffer.len();
        fields.append_to(&mut self.buffer);
        if self.buffer.len() > start {
            self.buffer.pop();
        }
        self.buffer.push(b'\n');
        if self.buffer.len() >= BATCH {
            self.drain();
        }
    }

    /// Writes a line for each item.
    pub fn lines(&mut self, lines: impl IntoIterator<Item: Fields>) {
        for fields in lines {
            self.line(fields);
        }
    }

    /// Writes a line for each edge, with the vertices counted from 1.
    pub fn edges(&mut self, edges: &[Edge]) {
        self.lines(edges.iter().map(|&(u, v)| (u + 1, v + 1)));
    }

    /// Writes what is left.
    ///
    /// # Errors
    /// If any write failed, now or earlier.
    pub fn finish(mut self) -> Result<(), Error> {
        self.drain();
        match &self.status {
            Ok(()) => Ok(()),
            Err(why) => Err(Error::new(format!("cannot write the output: {why}"))),
        }
    }

    fn drain(&mut self) {
        if self.status.is_ok() {
            self.status = self.sink.write_all(&self.buffer).and_then(|()| self.sink.flush());
        }
        self.buffer.clear();
    }
}

impl<W: Write> Drop for Output<W> {
    fn drop(&mut self) {
        self.drain();
    }
}

/// What a line can hold: an integer, a character, a string, or a list or tuple of these.
///
/// Reals are left out on purpose: choose their decimals with `format!("{x:.6}")`.
pub trait Fields {
    /// Appends each field to `line`, with one space after it.
    fn append_to(&self, line: &mut Vec<u8>);
}

impl Fields for str {
    #[inline]
    fn append_to(&self, line: &mut Vec<u8>) {
        if !self.is_empty() {
            line.extend_from_slice(self.as_bytes());
            line.push(b' ');
        }
    }
}

impl Fields for String {
    fn append_to(&self, line: &mut Vec<u8>) {
        self.as_str().append_to(line);
    }
}

impl Fields for char {
    fn append_to(&self, line: &mut Vec<u8>) {
        self.encode_utf8(&mut [0; 4]).append_to(line);
    }
}

impl<T: Fields + ?Sized> Fields for &T {
    fn append_to(&self, line: &mut Vec<u8>) {
        T::append_to(self, line);
    }
}

impl<T: Fields> Fields for [T] {
    fn append_to(&self, line: &mut Vec<u8>) {
        for item in self {
            item.append_to(line);
        }
    }
}

impl<T: Fields, const N: usize> Fields for [T; N] {
    fn append_to(&self, line: &mut Vec<u8>) {
        self.as_slice().append_to(line);
    }
}

impl<T: Fields> Fields for Vec<T> {
    fn append_to(&self, line: &mut Vec<u8>) {
        self.as_slice().append_to(line);
    }
}

macro_rules! integer_fields {
    ($($type:ty)*) => {$(
        impl Fields for $type {
            #[inline]
            fn append_to(&self, line: &mut Vec<u8>) {
                itoa::Buffer::new().format(*self).append_to(line);
            }
        }
    )*};
}

integer_fields!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! tuple_fields {
    ($($type:ident $index:tt)*) => {
        impl<$($type: Fields),*> Fields for ($($type,)*) {
            fn append_to(&self, line: &mut Vec<u8>) {
                $(self.$index.append_to(line);)*
            }
        }
    };
}

tuple_fields!(A 0 B 1);
tuple_fields!(A 0 B 1 C 2);
tuple_fields!(A 0 B 1 C 2 D 3);
tuple_fields!(A 0 B 1 C 2 D 3 E 4);
tuple_fields!(A 0 B 1 C 2 D 3 E 4 F 5);
