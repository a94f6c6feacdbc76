//! Ctrl-C during `stress`: the search stops, and what it has found is still shown and saved.

use std::io;
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};
use std::thread;

use jurykit_runner::Stop;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// Runs a command that ends early on a signal. The process then dies of that signal, as a shell
/// expects. A second signal kills it at once.
pub fn gracefully(command: impl FnOnce(Stop) -> ExitCode) -> io::Result<ExitCode> {
    let stop = Stop::new();
    let received = Arc::new(OnceLock::new());
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    thread::spawn({
        let stop = stop.clone();
        let received = received.clone();
        move || {
            for signal in signals.forever() {
                if received.set(signal).is_err() {
                    let _ = emulate_default_handler(signal);
                }
                stop.raise();
            }
        }
    });
    let code = command(stop);
    if let Some(&signal) = received.get() {
        emulate_default_handler(signal)?;
    }
    Ok(code)
}
