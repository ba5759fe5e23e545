//! `Engine`.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Instant;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use sheshbesh_engine::net::Kernel;
use sheshbesh_play::backgammon::IntegerBrain;
use sheshbesh_play::files;
use sheshbesh_play::internal::answers::{self, Bench, EngineOptions, HintOptions, RolloutOptions};

use crate::convert::{Answer, answer, file_error, refusal};
use crate::matches::Match;
use crate::position::situation_of;
use crate::threads::on_threads;

/// Far above the largest network.
const WEIGHTS_LIMIT: u64 = 64 << 20;

/// A network that looks `ply` rolls ahead, from 0 to 3. Any number of threads may share one.
///
/// `weights` is "desktop", "device", "tiny" or "classic", or the path or the bytes of a .sbw file.
/// `deep` settles close decisions by rollouts. Without `bearoff`, races are left to the network.
/// Long work uses so many `threads`, or one for each core.
#[pyclass(module = "sheshbesh", frozen)]
pub struct Engine {
    engine: answers::Engine,
    threads: Option<NonZero<u8>>,
}

fn read_weights(path: &Path) -> PyResult<IntegerBrain> {
    if let Some(shipped) = path.to_str().and_then(IntegerBrain::shipped) {
        return Ok(shipped);
    }
    let name = path.display();
    if path.extension().is_some_and(|extension| extension == "safetensors") {
        return Err(refusal(format!(
            "{name} is a checkpoint: `sheshbesh quantize` makes a .sbw file of it"
        )));
    }
    let bytes = files::read(path, WEIGHTS_LIMIT).map_err(file_error)?;
    IntegerBrain::new(&bytes).map_err(|fault| refusal(format!("cannot use {name}: {fault}")))
}

/// Says which of many positions an error is about.
fn in_place(py: Python, place: usize, error: PyErr) -> PyErr {
    PyErr::from_type(error.get_type(py), format!("positions[{place}]: {}", error.value(py)))
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (weights = None, *, ply = 2, deep = false, bearoff = true, threads = None))]
    fn new(
        weights: Option<&Bound<PyAny>>,
        ply: u8,
        deep: bool,
        bearoff: bool,
        threads: Option<NonZero<u8>>,
    ) -> PyResult<Self> {
        let brain = match weights {
            None => read_weights(sheshbesh_weights::NAMES[0].as_ref())?,
            Some(bytes) if bytes.is_instance_of::<PyBytes>() => {
                IntegerBrain::new(bytes.extract()?).map_err(refusal)?
            }
            Some(path) => read_weights(&path.extract::<PathBuf>()?)?,
        };
        let engine = answers::Engine::new(brain, &EngineOptions { ply, deep, bearoff });
        Ok(Self { engine: engine.map_err(refusal)?, threads })
    }

    /// The plays of the position's dice, best first: up to `top`, or all.
    #[pyo3(signature = (position, *, top = None, cubeless = false))]
    fn plays<'py>(
        &self,
        position: &Bound<'py, PyAny>,
        top: Option<NonZero<usize>>,
        cubeless: bool,
    ) -> Answer<'py> {
        let py = position.py();
        let situation = situation_of(position)?;
        let plays = py.detach(|| self.engine.plays(&situation, HintOptions { top, cubeless }));
        answer(py, &plays.map_err(refusal)?)
    }

    /// The cube decision of the player on roll, before any dice.
    #[pyo3(signature = (position, *, cubeless = false))]
    fn cube<'py>(&self, position: &Bound<'py, PyAny>, cubeless: bool) -> Answer<'py> {
        let py = position.py();
        let situation = situation_of(position)?;
        let cube = py.detach(|| self.engine.cube(&situation, HintOptions { top: None, cubeless }));
        answer(py, &cube.map_err(refusal)?)
    }

    /// For each position, its "plays" if it has dice, and else its "cube". It uses all the threads.
    #[pyo3(signature = (positions, *, top = None, cubeless = false))]
    fn hints<'py>(
        &self,
        positions: &Bound<'py, PyAny>,
        top: Option<NonZero<usize>>,
        cubeless: bool,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let py = positions.py();
        if positions.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err("hints takes many positions: put this one in a list"));
        }
        let mut situations = Vec::new();
        for (place, position) in positions.try_iter()?.enumerate() {
            situations.push(situation_of(&position?).map_err(|error| in_place(py, place, error))?);
        }
        let options = HintOptions { top, cubeless };
        let hints =
            on_threads(py, self.threads, |go_on| self.engine.hints(&situations, options, go_on))?;
        let convert = |(place, hint): (usize, Result<_, _>)| {
            answer(py, &hint.map_err(|fault| in_place(py, place, refusal(fault)))?)
        };
        hints.into_iter().enumerate().map(convert).collect()
    }

    /// Plays out the `top` plays of the dice, or those in `plays`, or without dice the cube actions.
    ///
    /// The players look `ply` rolls ahead. `truncate` stops each game after so many rolls, and
    /// `stop_early` drops a play once it is clearly not the best.
    #[pyo3(signature = (
        position, *, trials = RolloutOptions::USUAL.trials, top = RolloutOptions::USUAL.top,
        plays = Vec::new(), ply = 0, truncate = None, stop_early = false, cubeless = false,
        seed = RolloutOptions::USUAL.seed
    ))]
    #[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn rollout<'py>(
        &self,
        position: &Bound<'py, PyAny>,
        trials: u64,
        top: NonZero<usize>,
        plays: Vec<String>,
        ply: u8,
        truncate: Option<NonZero<u32>>,
        stop_early: bool,
        cubeless: bool,
        seed: u64,
    ) -> Answer<'py> {
        let py = position.py();
        let situation = situation_of(position)?;
        let options = RolloutOptions {
            trials,
            top,
            plays,
            ply,
            truncate,
            stop_early,
            cubeless,
            seed,
            ..RolloutOptions::USUAL
        };
        let rollouts = on_threads(py, self.threads, |go_on| {
            self.engine.rollout(&situation, options, &|_| go_on())
        })?;
        answer(py, &rollouts.map_err(refusal)?)
    }

    /// Takes the next decision of a match, or rolls, and says what it did, as in "play 8/5 6/5".
    ///
    /// A `level` such as "casual" has its own depth, and makes mistakes.
    #[pyo3(signature = (r#match, *, level = None))]
    fn act(&self, py: Python, r#match: &mut Match, level: Option<&str>) -> PyResult<String> {
        let action = py.detach(|| self.engine.act(&mut r#match.0, level)).map_err(refusal)?;
        Ok(action.to_string())
    }

    /// Each player's rating and luck, and every decision and roll of a match, judged.
    fn analyze<'py>(&self, py: Python<'py>, r#match: &Match) -> Answer<'py> {
        answer(py, &on_threads(py, self.threads, |go_on| self.engine.analyze(&r#match.0, go_on))?)
    }

    /// The same as a web page, with a diagram of each mistake.
    fn report(&self, py: Python, r#match: &Match) -> PyResult<String> {
        on_threads(py, self.threads, |go_on| self.engine.report(&r#match.0, go_on))
    }

    /// Times fixed decisions on one thread. The fingerprint is the same on every machine.
    fn bench<'py>(&self, py: Python<'py>) -> Answer<'py> {
        let started = Instant::now();
        let clock = || started.elapsed().as_secs_f64();
        answer(py, &py.detach(|| Bench::run(&self.engine.brain, Kernel::fastest(), clock)))
    }
}
