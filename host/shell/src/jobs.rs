//! A controller's slow work runs on another thread, so that the window never freezes.

use std::time::{Duration, Instant};

use parking_lot::Mutex;
use sheshbesh_play::internal::{Job, Task};

use crate::window::Wake;
use crate::words::t;

/// How often running figures are drawn.
const REFRESH: Duration = Duration::from_millis(150);

/// Starts a job, and asks for a frame now and then, and when it is done.
pub fn spawn(job: Job, wake: &Wake) {
    in_background(wake, |refresh| job.run(&|_| refresh()));
}

/// Does any work in that way. It may call its argument as often as it likes.
pub fn in_background(wake: &Wake, work: impl FnOnce(&(dyn Fn() + Sync)) + Send + 'static) {
    let wake = wake.clone();
    let threads = rayon::current_num_threads();
    std::thread::spawn(move || {
        let refreshed = Mutex::new(Instant::now());
        let refresh = || {
            let mut refreshed = refreshed.lock();
            if refreshed.elapsed() > REFRESH {
                *refreshed = Instant::now();
                wake();
            }
        };
        // In one shared pool, the opponent's reply would queue behind a folder that is being added.
        match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
            Ok(pool) => pool.install(|| work(&refresh)),
            Err(_) => work(&refresh),
        }
        wake();
    });
}

/// What the status line says while it runs.
pub fn describe(task: Task) -> &'static str {
    match task {
        Task::Reply => t("thinking"),
        Task::Learning => "",
        Task::Tutor => t("the-tutor-is-looking"),
        Task::Hint => t("looking-ahead"),
        Task::Rollout => t("rolling-out"),
        Task::Analysis => t("analysing"),
    }
}
