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
    let prepare = if job.task() == Task::Workshop { give_way } else { || () };
    on_threads(wake, prepare, |refresh| job.run(&|_| refresh()));
}

/// Does any work in that way. It may call its argument as often as it likes.
pub fn in_background(wake: &Wake, work: impl FnOnce(&(dyn Fn() + Sync)) + Send + 'static) {
    on_threads(wake, || (), work);
}

/// Has the calling thread run only when the table has no use for its core.
#[allow(unsafe_code)]
fn give_way() {
    #[cfg(target_os = "linux")]
    // SAFETY: it takes no pointer. On Linux a process ID of 0 stands for the calling thread alone.
    unsafe {
        libc::setpriority(libc::PRIO_PROCESS, 0, 19);
    }
    #[cfg(windows)]
    // SAFETY: the handle of the current thread is always valid.
    unsafe {
        use windows_sys::Win32::System::Threading::{
            GetCurrentThread, SetThreadPriority, THREAD_PRIORITY_LOWEST,
        };
        SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_LOWEST);
    }
}

/// Each thread calls `prepare` first.
fn on_threads(wake: &Wake, prepare: fn(), work: impl FnOnce(&(dyn Fn() + Sync)) + Send + 'static) {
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
        match rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .start_handler(move |_| prepare())
            .build()
        {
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
        Task::Learning | Task::Workshop => "",
        Task::Tutor => t("the-tutor-is-looking"),
        Task::Hint => t("looking-ahead"),
        Task::Rollout => t("rolling-out"),
        Task::Analysis => t("analysing"),
    }
}
