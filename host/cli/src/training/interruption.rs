//! Ctrl-C during a run.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};

/// Catches Ctrl-C, and gives a way to ask whether it has come. A second one ends the program.
pub fn catch_interruption() -> Result<fn() -> bool> {
    static INTERRUPTED: AtomicBool = AtomicBool::new(false);
    ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
        note!("Stopping after this step, to save. Ctrl-C again quits at once.");
    })?;
    Ok(|| INTERRUPTED.load(Ordering::Relaxed))
}

pub fn ensure_finished(done: f64) -> Result<()> {
    let percent = 100.0 * done;
    ensure!(done >= 1.0, "stopped at {percent:.0}% and saved: run the same command to go on");
    Ok(())
}
