//! The workshop, where a person teaches networks, measures them and puts them into a chip.
//!
//! Like a game's controller it has no text, no pixels and no threads. It has no trainer either: the
//! program hands it a [`School`] for each game, and a [`Programmer`].

mod bench;
mod errand;
mod pupil;
mod school;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use bench::{CHECKPOINT_LIMIT, Duel, Flashing, Rounding};
pub use pupil::{Activity, Pupil};
pub use school::{
    BOUTS, Bout, Curve, Fault, Lesson, News, PUPIL_NODES, Programmer, Rival, Rounded, Scale,
    School, Size, Standing,
};

use crate::files::{self, FileError};
use crate::job::Job;
use crate::player::DeviceSpec;

const EXTENSION: &str = "safetensors";
const LONGEST_NAME: usize = 40;
/// For the rounds that are under way when the program ends. The save before is whole in any case.
const PATIENCE: Duration = Duration::from_secs(20);

/// What a person can ask for. Most of it is about the chosen pupil.
#[derive(Debug)]
pub enum Command {
    /// Turns to the pupil in this place of the list.
    Choose(usize),
    /// Starts a new one, to learn for so many minutes.
    #[allow(missing_docs)]
    Enrol { game: &'static str, name: String, size: Size, minutes: f64 },
    /// Adds the run that has this checkpoint to the list, until the program ends.
    Open(PathBuf),
    /// Has it go on learning: if its run is over, for as long again.
    Teach,
    /// Has it stop, saved.
    Pause,
    /// Deletes it. A run that has been opened is only taken off the list.
    Remove,
    /// Starts a duel.
    Measure(Rival),
    /// Quantizes it as it was last saved.
    Round,
    /// Writes what has been rounded to a file.
    Save(PathBuf),
    /// Sends that to a device.
    Flash(DeviceSpec),
    /// Drops the duel, and what has been rounded.
    Clear,
}

/// Why a command was not obeyed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum Refusal {
    #[error("a name is up to {LONGEST_NAME} letters, digits, spaces, hyphens and underscores")]
    BadName,
    #[error("another pupil of that game has that name")]
    NameTaken,
    #[error("{} is not a checkpoint from training", .0.display())]
    NoCheckpoint(PathBuf),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0}")]
    Files(Fault),
}

/// All the pupils. They go on learning whatever is on the table.
pub struct Workshop {
    /// One for each game.
    pub schools: Vec<Arc<dyn School>>,
    /// The way to devices.
    pub programmer: Arc<dyn Programmer>,
    /// Of the chosen pupil.
    pub duel: Option<Duel>,
    /// Likewise.
    pub rounding: Option<Rounding>,
    /// What has gone wrong in jobs, and has not been shown yet.
    pub faults: Vec<String>,
    folder: PathBuf,
    pupils: Vec<Pupil>,
    chosen: Option<usize>,
}

/// The checkpoints in a folder, by name.
fn checkpoints(folder: &Path) -> Vec<PathBuf> {
    let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files =
        Vec::from_iter(files.filter(|file| file.extension() == Some(EXTENSION.as_ref())));
    files.sort();
    files
}

impl Workshop {
    /// With the pupils that are in the user's `data` folder, none of which is chosen yet.
    pub fn new(
        data: &Path,
        schools: Vec<Arc<dyn School>>,
        programmer: Arc<dyn Programmer>,
    ) -> Self {
        let folder = data.join("workshop");
        let mut pupils = Vec::new();
        for school in &schools {
            let files = checkpoints(&folder.join(school.game()));
            pupils.extend(files.into_iter().map(|file| Pupil::new(school.clone(), file)));
        }
        Self {
            schools,
            programmer,
            duel: None,
            rounding: None,
            faults: Vec::new(),
            folder,
            pupils,
            chosen: None,
        }
    }

    /// Of all games.
    pub fn pupils(&self) -> &[Pupil] {
        &self.pupils
    }

    /// The place of the chosen pupil.
    pub fn place(&self) -> Option<usize> {
        self.chosen
    }

    /// That pupil.
    pub fn chosen(&self) -> Option<&Pupil> {
        self.pupils.get(self.chosen?)
    }

    /// The place of the pupil of this game that was saved last.
    pub fn latest(&self, game: &str) -> Option<usize> {
        let saved = |place: &usize| {
            self.pupils[*place].file.metadata().and_then(|facts| facts.modified()).ok()
        };
        (0..self.pupils.len())
            .filter(|&place| self.pupils[place].school.game() == game)
            .max_by_key(saved)
    }

    /// The simulated board, whose flash is kept with the pupils.
    pub fn simulated_board(&self) -> DeviceSpec {
        DeviceSpec::Simulated(self.folder.join("board.flash"))
    }

    /// Whether a pupil is kept here, and is not a run that has been opened.
    pub fn owns(&self, pupil: &Pupil) -> bool {
        pupil.file.starts_with(&self.folder)
    }

    /// Says why a new pupil of a game cannot have this name, if it cannot.
    pub fn check_name(&self, game: &str, name: &str) -> Result<(), Refusal> {
        let name = name.trim();
        let is_plain = |letter: char| letter.is_alphanumeric() || " -_".contains(letter);
        let is_namesake = |pupil: &Pupil| {
            pupil.school.game() == game && pupil.name().to_lowercase() == name.to_lowercase()
        };
        if !(1..=LONGEST_NAME).contains(&name.chars().count()) || !name.chars().all(is_plain) {
            Err(Refusal::BadName)
        } else if self.pupils.iter().any(is_namesake) {
            Err(Refusal::NameTaken)
        } else {
            Ok(())
        }
    }

    /// Does what a person asks, and gives any work that has to be run for it. A command that does
    /// not apply at this moment does nothing.
    pub fn obey(&mut self, command: Command) -> Result<Option<Job>, Refusal> {
        match command {
            Command::Choose(place) => return Ok(self.choose(place)),
            Command::Enrol { game, name, size, minutes } => {
                return self.enrol(game, &name, Lesson::Start(size, minutes));
            }
            Command::Open(file) => return self.open(file),
            Command::Teach => return Ok(self.teach()),
            Command::Measure(rival) => return Ok(self.measure(rival)),
            Command::Round => {
                let (rounding, job) = self.chosen().map(Rounding::start).unzip();
                self.rounding = rounding;
                return Ok(job);
            }
            Command::Flash(device) => {
                let programmer = self.programmer.clone();
                return Ok(self.rounding.as_mut().and_then(|it| it.flash(programmer, device)));
            }
            Command::Pause => self.chosen().into_iter().for_each(Pupil::pause),
            Command::Remove => self.remove()?,
            Command::Save(file) => {
                if let Some(rounded) = self.rounding.as_ref().and_then(|it| it.rounded.as_ref()) {
                    files::Claim::new(&file)?.save(&rounded.weights)?;
                }
            }
            Command::Clear => self.clear(),
        }
        Ok(None)
    }

    /// Takes in what the jobs have told.
    pub fn advance(&mut self) {
        for pupil in &mut self.pupils {
            let fault = pupil.take_in().err();
            self.faults.extend(fault.map(|fault| format!("{}: {fault}", pupil.name())));
        }
        let duel = self.duel.as_mut().map(Duel::take_in);
        let rounding = self.rounding.as_mut().map(Rounding::take_in);
        for fault in [duel, rounding].into_iter().filter_map(|result| result?.err()) {
            self.faults.push(fault.to_string());
            self.clear();
        }
    }

    /// Pauses every pupil, and waits until they are saved.
    pub fn close(&mut self) {
        self.clear();
        self.pupils.iter().for_each(Pupil::pause);
        let deadline = Instant::now() + PATIENCE;
        self.pupils.iter().for_each(|pupil| pupil.wait(deadline));
    }

    fn clear(&mut self) {
        self.duel = None;
        self.rounding = None;
    }

    fn choose(&mut self, place: usize) -> Option<Job> {
        self.clear();
        let pupil = self.pupils.get_mut(place)?;
        self.chosen = Some(place);
        let is_unknown = pupil.curve.is_none() && pupil.activity() == Activity::Resting;
        is_unknown.then(|| pupil.begin(Lesson::Look))
    }

    fn add(&mut self, mut pupil: Pupil, lesson: Lesson) -> Job {
        let job = pupil.begin(lesson);
        self.clear();
        self.chosen = Some(self.pupils.len());
        self.pupils.push(pupil);
        job
    }

    fn enrol(&mut self, game: &str, name: &str, lesson: Lesson) -> Result<Option<Job>, Refusal> {
        self.check_name(game, name)?;
        let folder = self.folder.join(game);
        std::fs::create_dir_all(&folder).map_err(FileError::on("make", &folder))?;
        let file = folder.join(name.trim()).with_added_extension(EXTENSION);
        let school = self.schools.iter().find(|school| school.game() == game).cloned();
        Ok(school.map(|school| self.add(Pupil::new(school, file), lesson)))
    }

    fn open(&mut self, file: PathBuf) -> Result<Option<Job>, Refusal> {
        let checkpoint = files::read(&file, CHECKPOINT_LIMIT)?;
        let is_same = |pupil: &Pupil| pupil.file.canonicalize().ok() == file.canonicalize().ok();
        if let Some(place) = self.pupils.iter().position(is_same) {
            return Ok(self.choose(place));
        }
        match self.schools.iter().find(|school| school.knows(&checkpoint)).cloned() {
            Some(school) => Ok(Some(self.add(Pupil::new(school, file), Lesson::Look))),
            None => Err(Refusal::NoCheckpoint(file)),
        }
    }

    fn teach(&mut self) -> Option<Job> {
        let pupil = self.pupils.get_mut(self.chosen?).filter(|pupil| !pupil.is_busy())?;
        Some(pupil.begin(if pupil.has_finished() { Lesson::Extend } else { Lesson::GoOn }))
    }

    fn measure(&mut self, rival: Rival) -> Option<Job> {
        let pupil = self.chosen()?;
        let (duel, job) = Duel::start(pupil, pupil.weights.clone()?, rival);
        self.duel = Some(duel);
        Some(job)
    }

    fn remove(&mut self) -> Result<(), Refusal> {
        let Some(place) = self.chosen.filter(|&place| !self.pupils[place].is_busy()) else {
            return Ok(());
        };
        let pupil = &self.pupils[place];
        if self.owns(pupil) {
            pupil.school.remove(&pupil.file).map_err(Refusal::Files)?;
        }
        self.clear();
        self.pupils.remove(place);
        self.chosen = None;
        Ok(())
    }
}
