//! Showing a run of self-play as it goes on.

use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use sheshbesh_learn::Progress;
use sheshbesh_learn::internal::driver::{Driver, Strength, Traced, TrainingRun};
use sheshbesh_play::internal::backgammon::rating;

use super::interruption::catch_interruption;

const BAR_STEPS: f64 = 10_000.0;
/// Between saves, the strength on the bar is measured again this often.
const REFRESH: Duration = Duration::from_secs(10);

/// Where a run stood before a round.
struct Before {
    done: f64,
    progress: Progress,
}

/// Plays rounds until the run is over or is interrupted. `measure` gives the strength, in a game
/// where that is quick to find.
pub fn play_rounds<R: Traced>(
    saved: &mut TrainingRun<R>,
    save_every: Duration,
    round: impl Fn(&mut R) -> Result<()>,
    mut measure: impl FnMut(&R) -> Result<Option<Strength>>,
) -> Result<()> {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {msg}")?;
    let bar = ProgressBar::new(BAR_STEPS as u64).with_style(style);
    // The first round of a large network can take a minute.
    bar.set_position((saved.run.done() * BAR_STEPS) as u64);
    bar.set_message("playing a round");
    let mut measured = Instant::now();
    let mut strength = None;
    let step = |saved: &mut TrainingRun<R>| {
        let before = Before { done: saved.run.done(), progress: saved.run.progress() };
        round(&mut saved.run).map(|()| before)
    };
    let show = |saved: &mut TrainingRun<R>, before: Before, is_saved: bool| {
        if is_saved || !bar.is_hidden() && measured.elapsed() >= REFRESH {
            strength = measure(&saved.run)?;
            measured = Instant::now();
        }
        let status = status(&saved.run, &before, strength.as_ref());
        if is_saved {
            saved.record(strength.as_ref())?;
        }
        // Where there is no terminal, each checkpoint gets a line in place of the bar.
        if is_saved && bar.is_hidden() {
            let error = saved.run.progress().error;
            note!("{:3.0}%  {status}, error {error:.4}", 100.0 * saved.run.done());
        }
        bar.set_position((saved.run.done() * BAR_STEPS) as u64);
        bar.set_message(status);
        Ok(())
    };
    Driver { save_every, is_interrupted: &catch_interruption()? }.drive(saved, step, show)?;
    bar.finish_and_clear();
    saved.close()?;
    let strength = measure(&saved.run)?;
    Ok(saved.record(strength.as_ref())?)
}

/// The games, their speed in the last round, the time left and the strength.
fn status(run: &impl Traced, before: &Before, strength: Option<&Strength>) -> String {
    let done = run.done();
    let now = run.progress();
    let seconds = (now.seconds - before.progress.seconds).max(1e-6);
    let left = Duration::try_from_secs_f64((1.0 - done) * seconds / (done - before.done));
    let left = HumanDuration(left.unwrap_or_default());
    let rate = (now.games - before.progress.games) as f64 / seconds;
    let rating = strength.map(|strength| format!(", PR {:.2}", rating(strength.loss, 1)));
    let games = HumanCount(now.games);
    format!("{games} games, {rate:.0} a second, {left} left{}", rating.unwrap_or_default())
}

/// How long a run took, with any `verdict` on it, and where its files are.
pub fn summary(saved: &TrainingRun<impl Traced>, verdict: &str) -> String {
    let progress = saved.run.progress();
    format!(
        "Trained on {} games in {}.{verdict}\nCheckpoint: {}\nLearning curve: {}",
        HumanCount(progress.games),
        HumanDuration(Duration::try_from_secs_f64(progress.seconds).unwrap_or_default()),
        saved.checkpoint_file().display(),
        saved.chart_file().display(),
    )
}
