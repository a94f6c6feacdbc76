//! The requests that the worker has sent together, and the replies to them so far.

use super::list::List;
use super::protocol::{self, MAX_BATCH_BYTES, MAX_REPLY_BYTES, WORD};
use super::system::{self, Allocator};

/// Replies are sent once they come to this many bytes, so there is always room for one more.
const ENOUGH_REPLY_BYTES: usize = 32 << 10;

pub struct Batch {
    requests: List<u8>,
    /// Where the current request starts.
    at: usize,
    replies: List<u8>,
}

impl Batch {
    /// Waits for the first batch.
    pub fn new(allocator: &mut Allocator) -> Batch {
        let requests = List::new(allocator.zeroed(MAX_BATCH_BYTES));
        let replies = List::new(allocator.zeroed(MAX_REPLY_BYTES));
        let mut batch = Batch { requests, at: 0, replies };
        batch.receive();
        batch
    }

    pub fn request(&self) -> &[u8] {
        let rest = &self.requests[self.at..];
        &rest[..protocol::message_length(rest).unwrap()]
    }

    pub fn reply<'a>(&mut self, parts: impl Iterator<Item = &'a [u8]> + Clone) {
        protocol::write_message(parts, |bytes| self.replies.extend(bytes));
    }

    /// Goes on to the next request. That may be the first of the next batch.
    pub fn advance(&mut self) {
        self.at += self.request().len();
        if self.at == self.requests.len() || self.replies.len() >= ENOUGH_REPLY_BYTES {
            self.finish();
        }
    }

    /// Sends the replies so far, and waits for the next batch.
    pub fn finish(&mut self) {
        protocol::write_length(&mut self.replies);
        system::send(&self.replies);
        self.receive();
    }

    fn receive(&mut self) {
        self.requests.truncate(0);
        while protocol::message_length(&self.requests).is_none_or(|it| self.requests.len() < it) {
            self.requests.extend_with(system::receive);
        }
        self.at = WORD;
        self.replies.truncate(0);
        self.replies.extend(&[0; WORD]);
    }
}
