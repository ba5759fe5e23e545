//! Driving a run, and showing and saving it on the way.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use sheshbesh_learn::{Progress, Traced, fingerprint};

use super::run_files::{RunFiles, fingerprint_of};

const BAR_STEPS: f64 = 10_000.0;
/// Between saves, the strength on the bar is measured again this often.
const REFRESH: Duration = Duration::from_secs(10);

/// Catches Ctrl-C, and gives a way to ask whether it has come. A second one ends the program.
pub fn interruption() -> Result<fn() -> bool> {
    static INTERRUPTED: AtomicBool = AtomicBool::new(false);
    ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    })?;
    Ok(|| INTERRUPTED.load(Ordering::Relaxed))
}

/// How well a network plays at one moment of its run.
pub struct Strength {
    /// Equity lost per decision.
    pub loss: f64,
    pub judge: String,
    /// The learning curve so far, as SVG.
    pub chart: String,
}

/// A run and its files.
pub struct Saved<R> {
    pub run: R,
    files: RunFiles,
    /// In seconds.
    every: u64,
    /// The fingerprint of the checkpoint that the next save replaces.
    on_disk: Option<u32>,
}

impl<R: Traced> Saved<R> {
    pub(super) fn fresh(run: R, files: RunFiles, every: u64) -> Result<Self> {
        files.clear_log()?;
        Ok(Self { run, on_disk: fingerprint_of(files.checkpoint.path())?, files, every })
    }

    pub(super) fn resumed(run: R, files: RunFiles, every: u64, on_disk: Option<u32>) -> Self {
        Self { run, files, every, on_disk }
    }

    /// The state goes first: the checkpoint can be made again from it.
    fn save(&mut self) -> Result<()> {
        self.run.provenance().get_or_insert_default().replaced = self.on_disk;
        self.files.state.save(self.run.state())?;
        self.files.checkpoint_if(|on_disk| on_disk == self.on_disk)?;
        let checkpoint = self.run.checkpoint();
        self.files.checkpoint.save(&checkpoint)?;
        self.on_disk = Some(fingerprint(&checkpoint));
        Ok(())
    }

    pub fn save_chart(&self, chart: &str) -> Result<()> {
        Ok(self.files.chart.save(chart)?)
    }

    /// Adds a line to the log, and draws the chart again.
    fn record(&self, strength: Option<&Strength>) -> Result<()> {
        let Progress { games, seconds, cpu_seconds, error, .. } = self.run.progress();
        let marks = match strength {
            Some(Strength { loss, judge, chart }) => {
                self.save_chart(chart)?;
                format!("{loss:.6},\"{}\"", judge.replace('"', "\"\""))
            }
            None => ",".into(),
        };
        self.files.log(&format!("{games},{seconds:.1},{cpu_seconds:.1},{error:.6},{marks}"))
    }

    /// How long it took, with any `verdict` on it, and where its files are.
    pub fn summary(&self, verdict: &str) -> String {
        let progress = self.run.progress();
        format!(
            "Trained on {} games in {}.{verdict}\nCheckpoint: {}\nLearning curve: {}",
            HumanCount(progress.games),
            HumanDuration(Duration::try_from_secs_f64(progress.seconds).unwrap_or_default()),
            self.files.checkpoint.path().display(),
            self.files.chart.path().display(),
        )
    }

    /// Plays rounds until the run is over or is interrupted. `measure` gives the strength, in a
    /// game where that is quick to find.
    pub fn drive(
        &mut self,
        round: impl Fn(&mut R) -> Result<()>,
        mut measure: impl FnMut(&R) -> Result<Option<Strength>>,
    ) -> Result<()> {
        let is_interrupted = interruption()?;
        // A full disk should show now, not after a minute.
        self.save()?;
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {msg}")?;
        let bar = ProgressBar::new(BAR_STEPS as u64).with_style(style);
        let mut saved = Instant::now();
        let mut measured = Instant::now();
        let mut strength = None;
        let mut logged = self.run.progress().games;
        while self.run.done() < 1.0 && !is_interrupted() {
            let before = (self.run.done(), self.run.progress());
            round(&mut self.run)?;
            let saves = saved.elapsed().as_secs() >= self.every && self.run.done() < 1.0;
            if saves {
                self.save()?;
            }
            if saves || !bar.is_hidden() && measured.elapsed() >= REFRESH {
                strength = measure(&self.run)?;
                measured = Instant::now();
            }
            let status = self.status(before, strength.as_ref());
            if saves {
                self.record(strength.as_ref())?;
                logged = self.run.progress().games;
                saved = Instant::now();
                // Where there is no terminal, each checkpoint gets a line in place of the bar.
                if bar.is_hidden() {
                    let error = self.run.progress().error;
                    note!("{:3.0}%  {status}, error {error:.4}", 100.0 * self.run.done());
                }
            }
            bar.set_position((self.run.done() * BAR_STEPS) as u64);
            bar.set_message(status);
        }
        bar.finish_and_clear();
        self.save()?;
        // Saving again leaves the state with no memory of an earlier checkpoint to take for its own.
        self.save()?;
        let strength = measure(&self.run)?;
        match strength {
            _ if self.run.progress().games > logged => self.record(strength.as_ref()),
            Some(strength) => self.save_chart(&strength.chart),
            None => Ok(()),
        }
    }

    /// The games, their speed since `before`, the time left and the strength.
    fn status(&self, before: (f64, Progress), strength: Option<&Strength>) -> String {
        let (done_before, before) = before;
        let done = self.run.done();
        let now = self.run.progress();
        let seconds = (now.seconds - before.seconds).max(1e-6);
        let left = Duration::try_from_secs_f64((1.0 - done) * seconds / (done - done_before));
        let left = HumanDuration(left.unwrap_or_default());
        let rate = (now.games - before.games) as f64 / seconds;
        let rating = strength.map(|strength| format!(", PR {:.2}", 500.0 * strength.loss));
        let games = HumanCount(now.games);
        format!("{games} games, {rate:.0} a second, {left} left{}", rating.unwrap_or_default())
    }
}
