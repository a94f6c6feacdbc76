//! Carrying one side's words to the other, and writing them down.

use super::excerpt::Excerpt;
use crate::os::{Interest, Ready};
use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;

/// One direction of the talk. It takes all that is said, so a speaker never blocks.
pub(super) struct Relay {
    prefix: &'static [u8],
    pub source: Option<PipeReader>,
    pending: VecDeque<u8>,
    total: u64,
    limit: u64,
    sink: Option<PipeWriter>,
    /// The listener's standard input. While it is held here, writing raises no SIGPIPE.
    pub outlet: PipeReader,
}

impl Relay {
    pub fn new(prefix: &'static [u8], limit: u64) -> io::Result<Relay> {
        let (outlet, sink) = io::pipe()?;
        rustix::io::ioctl_fionbio(&sink, true)?;
        Ok(Relay {
            prefix,
            source: None,
            pending: VecDeque::new(),
            total: 0,
            limit,
            sink: Some(sink),
            outlet,
        })
    }

    pub fn interests(&self) -> [Interest<'_>; 2] {
        let sink = if self.pending.is_empty() { None } else { self.sink.as_ref() };
        [
            self.source.as_ref().map_or(Interest::Nothing, |pipe| Interest::Read(pipe.as_fd())),
            sink.map_or(Interest::Nothing, |pipe| Interest::Write(pipe.as_fd())),
        ]
    }

    pub fn pass_on(&mut self, ready: Ready, transcript: &mut Transcript) -> io::Result<()> {
        if ready != Ready::No
            && let Some(source) = &mut self.source
        {
            let mut buffer = [0; 16 << 10];
            let count = source.read(&mut buffer)?;
            self.total += count as u64;
            self.pending.extend(&buffer[..count]);
            transcript.record(self.prefix, &buffer[..count]);
            if count == 0 || self.overflows() {
                self.source = None;
            }
        }
        if !self.pending.is_empty()
            && let Some(sink) = &mut self.sink
        {
            match sink.write(self.pending.as_slices().0) {
                Ok(count) => drop(self.pending.drain(..count)),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    pub fn overflows(&self) -> bool {
        self.total > self.limit
    }

    /// Whether the speaker will say no more, and all that it said has been passed on.
    pub fn is_spent(&self) -> bool {
        self.source.is_none() && self.pending.is_empty()
    }

    pub fn is_open(&self) -> bool {
        self.sink.is_some()
    }

    /// Shows the listener the end of its input.
    pub fn close(&mut self) {
        self.sink = None;
    }
}

#[derive(Default)]
pub(super) struct Transcript {
    text: Excerpt,
    /// The prefix of the last line, if that is unfinished.
    speaking: Option<&'static [u8]>,
}

impl Transcript {
    pub fn finish(self) -> Vec<u8> {
        self.text.finish()
    }

    fn record(&mut self, prefix: &'static [u8], bytes: &[u8]) {
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.speaking != Some(prefix) {
                self.text.push(if self.speaking.is_some() { b"\n" } else { b"" });
                self.text.push(prefix);
            }
            self.text.push(line);
            self.speaking = (!line.ends_with(b"\n")).then_some(prefix);
        }
    }
}
