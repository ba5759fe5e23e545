//! `Position`, and anything that can stand for one.

use pyo3::prelude::*;
use pyo3::types::PyString;
use sheshbesh_play::backgammon::formats::{gnubg_id, xgid};
use sheshbesh_play::backgammon::game::Situation;
use sheshbesh_play::internal::answers::{self, Facts};

use crate::convert::{Answer, answer, refusal};

/// One moment of a game: the checkers, the cube, the score and any dice.
///
/// `id` is an XGID, a GNUbg ID, a Position ID or "start". A roll such as "31" may follow it, or be
/// given as `dice`.
#[pyclass(module = "sheshbesh", frozen, eq)]
#[derive(PartialEq)]
pub struct Position(pub Situation);

/// Of a `Position`, or of the text of one.
pub fn situation_of(position: &Bound<PyAny>) -> PyResult<Situation> {
    match position.cast::<PyString>() {
        Ok(text) => answers::read_question(&text.to_cow()?).map_err(refusal),
        Err(_) => Ok(position.cast::<Position>()?.get().0),
    }
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (id = "start", dice = None))]
    fn new(id: &str, dice: Option<&str>) -> PyResult<Self> {
        let situation = answers::read_question(id).map_err(refusal)?;
        answers::rolled(situation, dice).map(Self).map_err(refusal)
    }

    /// Its ID for eXtreme Gammon.
    #[getter]
    fn xgid(&self) -> String {
        xgid(&self.0)
    }

    /// Its Position ID and Match ID for GNU Backgammon.
    #[getter]
    fn gnubg_id(&self) -> String {
        gnubg_id(&self.0)
    }

    /// Its checkers, pips, score, cube and dice, and whose turn it is.
    fn facts<'py>(&self, py: Python<'py>) -> Answer<'py> {
        answer(py, &Facts::from(&self.0))
    }

    /// Each distinct way to play the dice: none if they cannot be played.
    fn legal_plays<'py>(&self, py: Python<'py>) -> Answer<'py> {
        answer(py, &answers::legal_plays(&self.0).map_err(refusal)?)
    }

    /// The same position with these dice.
    fn roll(&self, dice: &str) -> PyResult<Self> {
        answers::rolled(self.0, Some(dice)).map(Self).map_err(refusal)
    }

    /// The position after a play such as "8/5 6/5", with the opponent on roll.
    fn play(&self, play: &str) -> PyResult<Self> {
        answers::after_play(&self.0, play).map(Self).map_err(refusal)
    }

    /// The board as SVG, with arrows for `play`.
    #[pyo3(signature = (play = None))]
    fn diagram(&self, play: Option<&str>) -> PyResult<String> {
        answers::diagram(&self.0, play).map_err(refusal)
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.diagram(None)
    }

    fn __repr__(&self) -> String {
        format!("Position({:?})", self.xgid())
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        PyString::new(py, &self.xgid()).hash()
    }
}
