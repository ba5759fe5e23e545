//! Long work on all cores, without the interpreter's lock.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;

use crate::convert::refusal;

/// How often Ctrl-C is looked for.
const PATIENCE: Duration = Duration::from_millis(50);

/// Does `work`, which should ask its argument now and then whether to go on.
///
/// The threads are made for each call, because a lasting pool would be dead in a forked process.
pub fn on_threads<T: Send>(
    py: Python,
    threads: Option<NonZero<u8>>,
    work: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> T + Send,
) -> PyResult<T> {
    let threads = threads.map_or(0, |count| count.get().into());
    let pool = ThreadPoolBuilder::new().num_threads(threads).build().map_err(refusal)?;
    let is_wanted = &AtomicBool::new(true);
    py.detach(|| {
        pool.in_place_scope(|scope| {
            let (sender, result) = channel();
            scope.spawn(move |_| _ = sender.send(work(&|| is_wanted.load(Ordering::Relaxed))));
            loop {
                match result.recv_timeout(PATIENCE) {
                    Ok(done) => return Ok(done),
                    // The scope passes the panic on.
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(refusal("the work has failed"));
                    }
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                        .inspect_err(|_| is_wanted.store(false, Ordering::Relaxed))?,
                }
            }
        })
    })
}
