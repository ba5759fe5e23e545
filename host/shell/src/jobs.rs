//! A controller's slow work runs on another thread, so that the window never freezes.

use sheshbesh_play::internal::{Job, Task};

use crate::window::Wake;

/// Starts a job, and asks for a frame when it is done.
pub fn spawn(job: Job, wake: &Wake) {
    let wake = wake.clone();
    std::thread::spawn(move || {
        job.run(&|_| ());
        wake();
    });
}

/// What the status line says while it runs.
pub fn describe(task: Task) -> &'static str {
    match task {
        Task::Reply => "Thinking…",
        Task::Learning => "",
        Task::Tutor => "The tutor is looking…",
        Task::Hint => "Looking ahead…",
        Task::Rollout => "Rolling out…",
        Task::Analysis => "Analysing…",
    }
}
