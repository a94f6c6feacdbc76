//! Interactive runs. The worker relays all that is said, and so decides who learns what when.
//!
//! The interactor is shown the end of its input only once it waits for more. If it ends
//! before that, its verdict cannot come from the solution's end, whichever exited sooner.

use super::excerpt::Excerpt;
use super::files::Files;
use super::scratch::Scratch;
use super::watch::{Ended, Rules, Subject, TICK, Ticker, Watch};
use super::worker::Context;
use super::{Dialogue, End, Request, Run};
use crate::os::{self, Activity, Child, Interest, Ready};
use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::time::Duration;

/// How often the interactor is looked at once the solution has fallen silent for good.
const CLOSING_TICK: Duration = Duration::from_millis(1);
/// How many looks in a row prove that the interactor waits for input: when it is seen
/// reading, and when it is merely blocked, as a JVM is for a moment while it exits.
const READING_LOOKS: u32 = 3;
const BLOCKED_LOOKS: u32 = 400;

pub(super) fn hold(
    context: Context,
    solution: &Request,
    interactor: &Request,
) -> io::Result<Dialogue> {
    let (mut queries, mut replies) = (Relay::new(b"> ")?, Relay::new(b"< ")?);
    let mut jury = Party::start(context, interactor, &queries, &mut replies)?;
    let mut player = Party::start(context, solution, &replies, &mut queries)?;
    let (mut jury_watch, mut player_watch) = (jury.watch(context), player.watch(context));
    let (mut transcript, mut ticker) = (Transcript::default(), Ticker::new());
    let (mut blocked_looks, mut interactor_ended_first) = (0, true);

    while !(jury_watch.is_over()
        && player_watch.is_over()
        && queries.is_silent()
        && replies.is_silent())
    {
        let closing = queries.is_spent() && queries.is_open() && !jury_watch.is_over();
        let period = if closing { CLOSING_TICK } else { TICK };
        let ([a, b, c], [d, e, f]) = (jury_watch.interests(), player_watch.interests());
        let ([g, h], [i, j]) = (queries.interests(), replies.interests());
        let [a, b, c, d, e, f, g, _, i, _] =
            os::poll([a, b, c, d, e, f, g, h, i, j], Some(period))?;
        if jury_watch.is_over() && player_watch.is_over() && [g, i] == [Ready::No; 2] {
            break; // Something that escaped an uncontained program still holds its pipe.
        }
        jury_watch.attend([a, b, c])?;
        player_watch.attend([d, e, f])?;
        for (relay, ready, watch, request) in [
            (&mut queries, g, &mut player_watch, solution),
            (&mut replies, i, &mut jury_watch, interactor),
        ] {
            relay.pass_on(ready, request.limits.output, &mut transcript)?;
            if relay.total > request.limits.output {
                watch.kill(End::OutputLimit)?;
            }
        }
        if replies.is_spent() {
            replies.close();
        }

        let Some(passed) = ticker.tick(period) else {
            continue;
        };
        context.stop.check()?;
        let (jury_does, player_does) = (jury_watch.look()?, player_watch.look()?);
        // While both wait for each other, it is the solution's clock that runs.
        if !jury_does.is_busy() || player_does.is_busy() {
            player_watch.account(passed, player_does != Activity::Running)?;
        }
        if jury_does.is_busy() || !queries.is_open() || player_watch.is_over() {
            jury_watch.account(passed, jury_does != Activity::Running)?;
        }
        let waits = closing && !jury_does.is_busy() && !jury_watch.is_over();
        blocked_looks = if waits { blocked_looks + 1 } else { 0 };
        let enough = if jury_does == Activity::Reading {
            READING_LOOKS
        } else {
            BLOCKED_LOOKS
        };
        if blocked_looks >= enough {
            queries.close();
            interactor_ended_first = false;
        }
    }

    let (jury_end, player_end) = (jury_watch.finish(), player_watch.finish());
    Ok(Dialogue {
        solution: player.finish(player_end, &queries)?,
        interactor: jury.finish(jury_end, &replies)?,
        interactor_ended_first,
        transcript: transcript.text.finish(),
    })
}

/// One of the two programs.
struct Party<'a> {
    request: &'a Request<'a>,
    child: Child,
    files: Files,
    scratch: Scratch,
}

impl<'a> Party<'a> {
    fn start(
        context: Context,
        request: &'a Request,
        hears: &Relay,
        says: &mut Relay,
    ) -> io::Result<Party<'a>> {
        let (files, mut scratch) = (Files::of(request)?, Scratch::new(context.launcher)?);
        scratch.place_input(request)?;
        let (source, stdout) = io::pipe()?;
        says.source = Some(source);
        let mut descriptors = files.descriptors();
        descriptors[..2].copy_from_slice(&[hears.outlet.as_fd(), stdout.as_fd()]);
        let launch = context.launch(request, &files.words, &scratch);
        let child = context.launcher.start(&launch, &descriptors)?;
        Ok(Party {
            request,
            child,
            files,
            scratch,
        })
    }

    fn watch<'b>(&'b self, context: Context<'b>) -> Watch<'b> {
        let Party {
            request,
            child,
            files,
            scratch,
        } = self;
        let subject = Subject {
            launcher: context.launcher,
            child,
            board: None,
            scratch,
            files,
        };
        Watch::new(subject, Rules::of(request))
    }

    fn finish(&mut self, ended: Ended, said: &Relay) -> io::Result<Run> {
        let limit = self.request.limits.output;
        let mut leavings = self.scratch.sweep(self.request)?;
        leavings.too_large |= said.total > limit;
        ended.with_output(&self.files, limit, leavings)
    }
}

/// One direction of the talk. It takes all that is said, so a speaker never blocks.
struct Relay {
    prefix: &'static [u8],
    source: Option<PipeReader>,
    pending: VecDeque<u8>,
    total: u64,
    sink: Option<PipeWriter>,
    /// The listener's standard input. While it is held here, writing raises no SIGPIPE.
    outlet: PipeReader,
}

impl Relay {
    fn new(prefix: &'static [u8]) -> io::Result<Relay> {
        let (outlet, sink) = io::pipe()?;
        rustix::io::ioctl_fionbio(&sink, true)?;
        Ok(Relay {
            prefix,
            source: None,
            pending: VecDeque::new(),
            total: 0,
            sink: Some(sink),
            outlet,
        })
    }

    fn interests(&self) -> [Interest<'_>; 2] {
        let sink = self.sink.as_ref().filter(|_| !self.pending.is_empty());
        [
            self.source
                .as_ref()
                .map_or(Interest::Nothing, |pipe| Interest::Read(pipe.as_fd())),
            sink.map_or(Interest::Nothing, |pipe| Interest::Write(pipe.as_fd())),
        ]
    }

    fn pass_on(&mut self, ready: Ready, limit: u64, transcript: &mut Transcript) -> io::Result<()> {
        if let Some(source) = self.source.as_mut().filter(|_| ready != Ready::No) {
            let mut buffer = [0; 16 << 10];
            let count = source.read(&mut buffer)?;
            if count == 0 {
                self.source = None;
            } else if self.total <= limit {
                self.total += count as u64;
                self.pending.extend(&buffer[..count]);
                transcript.record(self.prefix, &buffer[..count]);
            }
        }
        if let Some(sink) = self.sink.as_mut().filter(|_| !self.pending.is_empty()) {
            match sink.write(self.pending.as_slices().0) {
                Ok(count) => drop(self.pending.drain(..count)),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// The speaker will say no more.
    fn is_silent(&self) -> bool {
        self.source.is_none()
    }

    /// And all that it said has been passed on.
    fn is_spent(&self) -> bool {
        self.is_silent() && self.pending.is_empty()
    }

    fn is_open(&self) -> bool {
        self.sink.is_some()
    }

    /// Shows the listener the end of its input.
    fn close(&mut self) {
        self.sink = None;
    }
}

#[derive(Default)]
struct Transcript {
    text: Excerpt,
    /// The prefix of the last line, if that is unfinished.
    speaking: Option<&'static [u8]>,
}

impl Transcript {
    fn record(&mut self, prefix: &'static [u8], bytes: &[u8]) {
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.speaking != Some(prefix) {
                self.text
                    .push(if self.speaking.is_some() { b"\n" } else { b"" });
                self.text.push(prefix);
            }
            self.text.push(line);
            self.speaking = (!line.ends_with(b"\n")).then_some(prefix);
        }
    }
}
