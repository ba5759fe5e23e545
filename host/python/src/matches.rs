//! `Match`.

use std::path::PathBuf;

use pyo3::prelude::*;
use sheshbesh_play::backgammon::formats::MatchFile;
use sheshbesh_play::backgammon::game::Action;
use sheshbesh_play::internal::answers::{self, MatchOptions};

use crate::convert::{Answer, answer, file_error, refusal};
use crate::position::Position;

/// A match to `length` points, or with 0 a money session. A refused action leaves it as it was.
///
/// Its dice follow from `seed`, or from a secret one. With `real_dice` you give each roll.
#[pyclass(module = "sheshbesh")]
pub struct Match(pub answers::Match);

#[pymethods]
impl Match {
    #[new]
    #[pyo3(signature = (
        length = 0, *, names = None, variant = None, jacoby = false, beavers = false, seed = None,
        real_dice = false
    ))]
    fn new(
        length: u32,
        names: Option<[String; 2]>,
        variant: Option<String>,
        jacoby: bool,
        beavers: bool,
        seed: Option<String>,
        real_dice: bool,
    ) -> PyResult<Self> {
        let options = MatchOptions { length, names, variant, jacoby, beavers, seed, real_dice };
        answers::Match::new(options).map(Self).map_err(refusal)
    }

    /// Reads a .mat, .xg, .xgp or .sgf file, or a saved game. `summary` says what had to be skipped.
    #[staticmethod]
    fn read(py: Python, path: PathBuf) -> PyResult<Self> {
        py.detach(|| Ok(Self(MatchFile::open(&path).map_err(file_error)?.into())))
    }

    /// The same for the contents of such a file.
    #[staticmethod]
    fn from_bytes(py: Python, contents: &[u8]) -> PyResult<Self> {
        py.detach(|| Ok(Self(MatchFile::from_bytes(contents).map_err(refusal)?.into())))
    }

    /// Where it stands.
    #[getter]
    fn position(&self) -> Position {
        Position(*self.0.situation())
    }

    /// Its names, games, score and winner.
    fn summary<'py>(&self, py: Python<'py>) -> Answer<'py> {
        answer(py, &self.0.summary())
    }

    /// Throws the dice, or takes real ones. Of an opening roll, the first die is the first seat's.
    #[pyo3(signature = (dice = None))]
    fn roll(&mut self, dice: Option<&str>) -> PyResult<()> {
        self.0.roll(dice).map_err(refusal)
    }

    /// Makes a play such as "8/5 6/5", or "" for a roll that cannot be played.
    fn play(&mut self, play: &str) -> PyResult<()> {
        self.0.play(play).map_err(refusal)
    }

    /// Offers the cube.
    fn double(&mut self) -> PyResult<()> {
        self.0.act(Action::Double).map_err(refusal)
    }

    /// Takes it.
    fn take(&mut self) -> PyResult<()> {
        self.0.act(Action::Take).map_err(refusal)
    }

    /// Passes it.
    fn drop(&mut self) -> PyResult<()> {
        self.0.act(Action::Pass).map_err(refusal)
    }

    /// Takes it, and turns it again.
    fn beaver(&mut self) -> PyResult<()> {
        self.0.act(Action::Beaver).map_err(refusal)
    }

    /// The player who is to act gives up a "single" game, a "gammon" or a "backgammon".
    #[pyo3(signature = (win = "single"))]
    fn resign(&mut self, win: &str) -> PyResult<()> {
        self.0.resign(win).map_err(refusal)
    }

    /// Takes back the last choice of this game, and says whether there was one.
    fn undo(&mut self) -> bool {
        self.0.undo()
    }

    /// Starts the next game, once this one is over.
    fn next_game(&mut self) -> PyResult<()> {
        self.0.next_game().map_err(refusal)
    }

    /// The text of a .mat file.
    fn to_mat(&self) -> PyResult<String> {
        self.0.to_mat().map_err(refusal)
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        answers::diagram(self.0.situation(), None).map_err(refusal)
    }

    fn __repr__(&self) -> String {
        let [first, second] = self.0.session.record().names();
        let [won, lost] = self.0.situation().score();
        format!("<Match {first} {won}-{lost} {second}>")
    }
}
