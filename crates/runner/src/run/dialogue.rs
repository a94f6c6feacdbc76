//! Interactive runs. The worker relays all that is said, and so decides who learns what when.
//!
//! The interactor is shown the end of its input only once it waits for more. If it ends
//! before that, its verdict cannot come from the solution's end, whichever exited sooner.

use super::context::Context;
use super::ending::{Ended, Rules};
use super::files::Files;
use super::relay::{Relay, Transcript};
use super::scratch::Scratch;
use super::ticker::{TICK, Ticker};
use super::watch::{Subject, Watch};
use super::{Dialogue, End, Request, Run};
use crate::os::{self, Activity, Child, Ready};
use std::io;
use std::os::fd::AsFd;
use std::time::Duration;

/// How often the interactor is looked at once the solution has fallen silent for good.
const CLOSING_TICK: Duration = Duration::from_millis(1);
/// How many looks in a row prove that the interactor waits for input, if it is seen reading.
const READING_LOOKS: u32 = 3;
/// The same if it is merely blocked, which a JVM also is for a moment while it exits.
const BLOCKED_LOOKS: u32 = 400;

pub(super) fn hold(
    context: Context,
    solution: &Request,
    interactor: &Request,
) -> io::Result<Dialogue> {
    let mut queries = Relay::new(b"> ", solution.limits.output)?;
    let mut replies = Relay::new(b"< ", interactor.limits.output)?;
    let mut jury = Party::start(context, interactor, &queries, &mut replies)?;
    let mut player = Party::start(context, solution, &replies, &mut queries)?;
    let mut talk = Talk {
        jury: jury.watch(context),
        player: player.watch(context),
        queries,
        replies,
        transcript: Transcript::default(),
        waiting_looks: 0,
    };
    let mut ticker = Ticker::new();
    while !(talk.jury.is_over() && talk.player.is_over()) || talk.has_unread_words()? {
        let period = if talk.is_closing() { CLOSING_TICK } else { TICK };
        talk.attend(period)?;
        if let Some(passed) = ticker.tick(period) {
            context.stop.check()?;
            talk.look(passed)?;
        }
    }
    let Talk { queries, replies, transcript, .. } = talk;
    let jury_end = talk.jury.finish();
    let player_end = talk.player.finish();
    Ok(Dialogue {
        solution: player.finish(player_end, &queries)?,
        interactor: jury.finish(jury_end, &replies)?,
        interactor_ended_first: queries.is_open(),
        transcript: transcript.finish(),
    })
}

/// A dialogue in progress.
struct Talk<'a> {
    jury: Watch<'a>,
    player: Watch<'a>,
    queries: Relay,
    replies: Relay,
    transcript: Transcript,
    waiting_looks: u32,
}

impl Talk<'_> {
    /// Whether the solution has said all that it will, and the interactor does not know yet.
    fn is_closing(&self) -> bool {
        self.queries.is_spent() && self.queries.is_open() && !self.jury.is_over()
    }

    fn has_unread_words(&self) -> io::Result<bool> {
        let sources = [&self.queries, &self.replies].map(|relay| relay.interests()[0]);
        Ok(os::poll(sources, Some(Duration::ZERO))?.contains(&Ready::Yes))
    }

    fn attend(&mut self, timeout: Duration) -> io::Result<()> {
        let [jury_report, jury_stderr, jury_gate] = self.jury.interests();
        let [report, stderr, gate] = self.player.interests();
        let [query, room_for_query] = self.queries.interests();
        let [reply, room_for_reply] = self.replies.interests();
        // The last two only end the wait, since a relay always tries to write what it holds.
        #[rustfmt::skip]
        let interests = [
            jury_report, jury_stderr, jury_gate, report, stderr, gate, query, reply,
            room_for_query, room_for_reply,
        ];
        let [jury_report, jury_stderr, jury_gate, report, stderr, gate, query, reply, ..] =
            os::poll(interests, Some(timeout))?;
        self.jury.attend([jury_report, jury_stderr, jury_gate])?;
        self.player.attend([report, stderr, gate])?;
        for (relay, ready, speaker) in [
            (&mut self.queries, query, &mut self.player),
            (&mut self.replies, reply, &mut self.jury),
        ] {
            relay.pass_on(ready, &mut self.transcript)?;
            if relay.overflows() {
                speaker.kill(End::OutputLimit)?;
            }
        }
        if self.replies.is_spent() {
            self.replies.close();
        }
        Ok(())
    }

    fn look(&mut self, passed: Duration) -> io::Result<()> {
        let jury = self.jury.look()?;
        let player = self.player.look()?;
        // While each waits for the other, it is the solution's clock that runs. While both
        // wait for this thread to pass something on, nobody's does.
        if player.is_busy() || !(jury.is_busy() || self.has_unread_words()?) {
            self.player.account(passed, player)?;
        }
        if jury.is_busy() || self.player.is_over() {
            self.jury.account(passed, jury)?;
        }
        let waits = self.is_closing() && !jury.is_busy();
        self.waiting_looks = if waits { self.waiting_looks + 1 } else { 0 };
        let enough = if jury == Activity::Reading { READING_LOOKS } else { BLOCKED_LOOKS };
        if self.waiting_looks >= enough {
            self.queries.close();
        }
        Ok(())
    }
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
        let files = Files::of(request)?;
        let scratch = Scratch::for_fresh_run(context.launcher, request)?;
        let (source, stdout) = io::pipe()?;
        says.source = Some(source);
        let mut descriptors = files.descriptors();
        let mut words = files.words.clone();
        let pipes = [hears.outlet.as_fd(), stdout.as_fd()];
        if request.talks_by_paths {
            let first = descriptors.len();
            words.splice(..0, [first, first + 1].map(|number| format!("/dev/fd/{number}")));
            descriptors.extend(pipes);
        } else {
            descriptors[..2].copy_from_slice(&pipes);
        }
        let launch = context.launch(request, &words, &scratch);
        let child = context.launcher.start(&launch, &descriptors)?;
        Ok(Party { request, child, files, scratch })
    }

    fn watch<'b>(&'b self, context: Context<'b>) -> Watch<'b> {
        let Party { request, child, files, scratch } = self;
        let subject = Subject { launcher: context.launcher, child, pid_file: None, scratch, files };
        Watch::new(subject, Rules::of(request))
    }

    fn finish(&mut self, ended: Ended, said: &Relay) -> io::Result<Run> {
        let mut run = ended.with_output(&self.files)?;
        if said.overflows() {
            run.break_output_limit(End::OutputLimit);
        }
        self.scratch.sweep(self.request, &mut run)?;
        Ok(run)
    }
}
