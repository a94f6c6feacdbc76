//! The requests that a restore server is expected to get, and its replies to the first of them.
//!
//! Going to a server's process and back costs about as much as a tiny case. So when one request has
//! to be sent, those that are expected after it go along.

use super::protocol::{self, WORD};
use std::collections::VecDeque;

/// Requests that are expected past this are not kept. A batch then mostly fits in a pipe.
const MOST_BYTES: usize = 32 << 10;

#[derive(Default)]
pub(super) struct Queue {
    requests: VecDeque<Vec<u8>>,
    /// Those of all the requests.
    bytes: usize,
    replies: VecDeque<Vec<u8>>,
}

impl Queue {
    pub fn expect(&mut self, request: Vec<u8>) {
        if self.bytes + request.len() <= MOST_BYTES {
            self.push(request);
        }
    }

    /// Makes a request the first. Those that were expected before it have not come, and never will.
    pub fn skip_to(&mut self, request: Vec<u8>) {
        while self.requests.front().is_some_and(|first| *first != request) {
            self.pop();
        }
        if self.requests.is_empty() {
            self.push(request);
        }
    }

    /// What to send, unless the first request has its reply.
    pub fn batch(&self) -> Option<Vec<u8>> {
        if !self.replies.is_empty() {
            return None;
        }
        let mut batch = Vec::with_capacity(WORD + self.bytes);
        batch.extend([0; WORD]);
        self.requests.iter().for_each(|request| batch.extend(request));
        protocol::write_length(&mut batch);
        Some(batch)
    }

    /// Takes what has come back for [`Self::batch`].
    pub fn add_replies(&mut self, batch: &[u8]) {
        self.replies.extend(protocol::messages(batch).take(self.requests.len()).map(Vec::from));
    }

    /// Drops the first request, and gives its reply.
    pub fn pop(&mut self) -> Option<Vec<u8>> {
        self.bytes -= self.requests.pop_front()?.len();
        self.replies.pop_front()
    }

    fn push(&mut self, request: Vec<u8>) {
        self.bytes += request.len();
        self.requests.push_back(request);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(letter: u8) -> Vec<u8> {
        let mut message = Vec::new();
        protocol::write_message([&[letter][..]].into_iter(), |bytes| message.extend(bytes));
        message
    }

    /// The batches that are sent, to a server that answers at most two requests with their echoes.
    fn batches(expected: &str, made: &str) -> Vec<String> {
        let mut queue = Queue::default();
        expected.bytes().for_each(|letter| queue.expect(message(letter)));
        let mut sent = Vec::new();
        for letter in made.bytes() {
            queue.skip_to(message(letter));
            if let Some(batch) = queue.batch() {
                let letters = protocol::messages(&batch).map(|it| char::from(it[it.len() - 1]));
                sent.push(letters.collect());
                queue.add_replies(&batch[..batch.len().min(WORD + 2 * message(0).len())]);
            }
            assert_eq!(queue.pop(), Some(message(letter)));
        }
        sent
    }

    #[test]
    fn each_request_gets_its_own_reply_whatever_was_expected() {
        assert_eq!(batches("", "ab"), ["a", "b"]);
        assert_eq!(batches("abcde", "abcde"), ["abcde", "cde", "e"]);
        assert_eq!(batches("abcde", "ade"), ["abcde", "de"]);
        assert_eq!(batches("abc", "axb"), ["abc", "x", "b"]);
        assert_eq!(batches("ab", "aab"), ["ab", "a", "b"]);
    }

    #[test]
    fn requests_that_never_come_do_not_pile_up() {
        let mut queue = Queue::default();
        (0..100_000).for_each(|_| queue.expect(message(0)));
        assert!(queue.batch().unwrap().len() <= WORD + MOST_BYTES);
    }
}
