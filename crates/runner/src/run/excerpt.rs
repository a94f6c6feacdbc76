//! The start and the end of a stream of any length.

const KEPT: usize = 16 << 10;

#[derive(Default)]
pub(super) struct Excerpt {
    bytes: Vec<u8>,
    hidden: usize,
}

impl Excerpt {
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        // Cutting only now and then keeps the cost linear.
        if self.bytes.len() > 4 * KEPT {
            self.cut();
        }
    }

    fn cut(&mut self) {
        if self.bytes.len() > 2 * KEPT {
            self.hidden += self.bytes.drain(KEPT..self.bytes.len() - KEPT).len();
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.cut();
        if self.hidden > 0 {
            let note = format!("\n[{} bytes left out]\n", self.hidden);
            self.bytes.splice(KEPT..KEPT, note.into_bytes());
        }
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn how_a_stream_arrives_does_not_change_its_excerpt() {
        let stream: Vec<u8> = (0..200_000u32).map(|i| (i % 251) as u8).collect();
        let note = format!("\n[{} bytes left out]\n", stream.len() - 2 * KEPT);
        let expected = [&stream[..KEPT], note.as_bytes(), &stream[stream.len() - KEPT..]].concat();
        for size in [1, 1000, KEPT, 200_000] {
            let mut excerpt = Excerpt::default();
            stream.chunks(size).for_each(|chunk| excerpt.push(chunk));
            assert_eq!(excerpt.finish(), expected);
        }
    }
}
