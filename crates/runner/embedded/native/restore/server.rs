//! The course of the cases, from the snapshot to their end and back.

use super::calls::Process;
use super::files::Files;
use super::layout::Layout;
use super::linux::signal;
use super::memory::Memory;
use super::protocol::{Ending, Settings};
use super::system::{self, Allocator, Span};
use super::traps::{self, Context, Registers};
use crate::arguments::{self, Arguments};

/// The number of no real system call. The first snapshot is taken in it.
const START: usize = 0xFFFF;
const OWN_STACK_WORDS: usize = 32 << 10;
/// Rehearsals end at either of these, but there are at least two. They are there to notice the
/// random numbers of `rdrand`, which cannot be trapped.
const MOST_REHEARSALS: u32 = 24;
const MOST_REHEARSING_NANOS: u64 = 5_000_000;
/// A case that takes longer than this is the last of its batch.
const MOST_NANOS_IN_A_BATCH: u64 = 1_000_000;
/// The id of the first case's process. Any will do.
const FIRST_ID: usize = 1000;

struct Server {
    process: Process,
    registers: Registers,
    arguments: Arguments,
    settings: Settings,
    has_snapshot: bool,
    /// The CPU time that the program had used at the snapshot.
    nanos_at_snapshot: u64,
    rehearsal: Option<Rehearsal>,
}

struct Rehearsal {
    /// It is inaccessible meanwhile, so that reading the clock is a fault.
    clock_code: Span,
    count: u32,
    nanos_spent: u64,
    /// The state in which the first rehearsal ended.
    fingerprint: u64,
}

/// Returns once for each case that starts before the program's constructors.
pub fn serve(arguments: Arguments) {
    let allocator = &mut Allocator::new();
    let layout = Layout::find(arguments);
    let files = Files::new(allocator);
    let settings = files.settings();
    let memory = Memory::new(allocator, &layout, settings.most_memory as usize);
    let clock_code = layout.clock_code.unwrap_or(Span::new(0, 0));
    let rehearses = settings.has_fixed_arguments && system::hide_clocks(clock_code);
    let server = Server {
        process: Process { memory, files, id: FIRST_ID, born: system::cpu_nanos() },
        registers: Registers::new(allocator),
        arguments,
        settings,
        has_snapshot: false,
        nanos_at_snapshot: 0,
        rehearsal: rehearses.then_some(Rehearsal {
            clock_code,
            count: 0,
            nanos_spent: 0,
            fingerprint: 0,
        }),
    };
    let stack: *mut [u64] = allocator.zeroed(OWN_STACK_WORDS);
    // SAFETY: the server lives at the start of the handler's stack, whose frames grow down from the
    // other end and are few. So the handler needs no global, which the program could overwrite.
    unsafe {
        stack.cast::<Server>().write(server);
        traps::install(on_signal, stack);
    }
    traps::trap(START);
}

extern "C" fn on_signal(signal: i32, _: usize, context: &mut Context) {
    // SAFETY: `serve` has put it there, and this handler never interrupts itself.
    let server = unsafe { &mut *(context.own_stack as *mut Server) };
    let mut handled = match signal as usize {
        signal::SYS => server.on_call(context),
        signal::SEGV => server.on_fault(context),
        signal::PROF => server.on_tick(),
        _ => Err(Ending::Signaled(signal as u8)),
    };
    while let Err(ending) = handled {
        server.next_case(ending, context);
        // Each snapshot is taken in a system call, which is still to be served.
        handled = server.on_call(context);
    }
}

impl Server {
    fn on_call(&mut self, context: &mut Context) -> Result<(), Ending> {
        if !self.has_snapshot {
            self.snapshot(context);
        }
        if self.rehearsal.is_some() && context.call().looks_at_input(&self.process.files) {
            self.finish_rehearsal(context);
        }
        let call = context.call();
        if call.may_give_seed() {
            self.stop_rehearsing();
        }
        if call.number == START {
            return self.set_arguments();
        }
        context.set_result(self.process.serve(call)?);
        Ok(())
    }

    fn on_fault(&mut self, context: &Context) -> Result<(), Ending> {
        match (context.page_fault(), &self.rehearsal) {
            (Some((address, _)), Some(rehearsal)) if rehearsal.clock_code.holds(address) => {
                self.stop_rehearsing();
                Ok(())
            }
            // It may be `rdtsc`. If not, the same fault comes again.
            (None, Some(_)) => {
                self.stop_rehearsing();
                Ok(())
            }
            (Some((address, true)), _) if self.process.memory.allow_write(address)? => Ok(()),
            _ => Err(Ending::Signaled(signal::SEGV as u8)),
        }
    }

    fn on_tick(&self) -> Result<(), Ending> {
        // A fork would repeat the work before the snapshot, so a case may take as long again.
        let most = match self.rehearsal {
            Some(_) => self.settings.most_nanos_before_input,
            None => self.settings.most_nanos + 2 * self.nanos_at_snapshot,
        };
        if self.has_snapshot && self.nanos() > most { Err(Ending::TooLarge) } else { Ok(()) }
    }

    fn nanos(&self) -> u64 {
        system::cpu_nanos() - self.process.born
    }

    fn set_arguments(&mut self) -> Result<(), Ending> {
        let pointers = self.arguments.pointers();
        let text = Span::new(Arguments::text_address(), arguments::MAX_BYTES);
        for place in [text, Span::new(pointers.addr(), pointers.len() * size_of::<usize>())] {
            self.process.memory.room(place)?.ok_or(Ending::TooLarge)?;
        }
        self.arguments.replace(self.process.files.arguments());
        Ok(())
    }

    /// Takes the snapshot here, or goes back to rehearse again, or gives rehearsing up.
    fn finish_rehearsal(&mut self, context: &mut Context) {
        let nanos = self.nanos();
        let fingerprint = self.process.memory.fingerprint() ^ context.fingerprint();
        let Some(rehearsal) = &mut self.rehearsal else { return };
        rehearsal.count += 1;
        rehearsal.nanos_spent += nanos;
        if rehearsal.count == 1 {
            rehearsal.fingerprint = fingerprint;
            return self.restore(context);
        }
        if fingerprint != rehearsal.fingerprint {
            return self.stop_rehearsing();
        }
        if rehearsal.count < MOST_REHEARSALS && rehearsal.nanos_spent < MOST_REHEARSING_NANOS {
            return self.restore(context);
        }
        self.stop_rehearsing();
        self.snapshot(context);
        self.nanos_at_snapshot = nanos;
        self.process.born = system::cpu_nanos() - nanos;
    }

    fn stop_rehearsing(&mut self) {
        if let Some(rehearsal) = self.rehearsal.take() {
            system::show_clocks(rehearsal.clock_code);
        }
    }

    fn next_case(&mut self, ending: Ending, context: &mut Context) {
        self.stop_rehearsing();
        let memory = self.process.memory.bytes_used() as u64;
        let nanos = self.nanos();
        self.process.files.make_reply(ending, nanos, memory);
        // The worker will take this core as soon as it has the reply, so the rest comes first.
        self.restore(context);
        self.process.memory.tidy();
        // The worker must hear of a failure at once, and a slow case gains nothing by a batch.
        let is_quick = nanos < self.nanos_at_snapshot + MOST_NANOS_IN_A_BATCH;
        match ending {
            Ending::Exited(0) if is_quick => self.process.files.batch.advance(),
            _ => self.process.files.batch.finish(),
        }
        self.settings = self.process.files.settings();
    }

    fn snapshot(&mut self, context: &mut Context) {
        self.has_snapshot = true;
        self.registers.snapshot(context);
        self.process.memory.snapshot();
        self.process.files.snapshot();
    }

    fn restore(&mut self, context: &mut Context) {
        self.registers.restore(context);
        self.process.memory.restore();
        self.process.files.restore();
        self.process.id += 1;
        self.process.born = system::cpu_nanos() - self.nanos_at_snapshot;
    }
}
