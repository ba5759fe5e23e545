//! A network of any kind that a weight file may hold.

use core::sync::atomic::{AtomicBool, Ordering};

use sheshbesh_engine::backgammon::classic::ClassicEvaluator;
use sheshbesh_engine::backgammon::game::Level;
use sheshbesh_engine::backgammon::{
    Candidate, Chances, Equity, Evaluation, Evaluator, NetEvaluator, Networks, Play, Position,
};
use sheshbesh_engine::internal::backgammon::inputs::Encoding;
use sheshbesh_engine::internal::backgammon::{Prices, WIDEST_ON_A_CHIP};
use sheshbesh_engine::net::{Game, Kernel, Role, WeightFile, WeightsError, Workspace};

pub(super) type Integer<'w, const WIDTH: usize> = NetEvaluator<'w, WIDTH, &'w mut Workspace<WIDTH>>;

#[allow(clippy::large_enum_variant, reason = "there is no heap")]
pub(super) enum Judge<'w> {
    Integer(Integer<'w, WIDEST_ON_A_CHIP>),
    #[cfg(feature = "wide")]
    Wide(Integer<'w, { sheshbesh_engine::net::MAX_WIDTH }>),
    Classic(ClassicEvaluator<'w>),
    #[cfg(feature = "float")]
    Float(sheshbesh_engine::backgammon::FloatEvaluator<'w, WIDEST_ON_A_CHIP>),
}

impl<'w> Judge<'w> {
    /// The networks of a file. Integer ones work in `memory`, and become a judge by `wrap`.
    pub(super) fn open<const WIDTH: usize>(
        weights: &'w [u8],
        [for_main, for_pruner]: &'w mut [Workspace<WIDTH>; 2],
        wrap: fn(Integer<'w, WIDTH>) -> Self,
    ) -> Result<Networks<Self>, WeightsError> {
        let file = WeightFile::read(weights, Game::Backgammon)?;
        let integer =
            |network, memory| NetEvaluator::within(network, Kernel::fastest(), memory).map(wrap);
        let main = match file.float_network() {
            None => match ClassicEvaluator::of(&file)? {
                Some(classic) => Self::Classic(classic),
                None => integer(file.network(Role::Main)?, for_main)?,
            },
            #[cfg(feature = "float")]
            Some(network) => {
                Self::Float(sheshbesh_engine::backgammon::FloatEvaluator::new(network)?)
            }
            #[cfg(not(feature = "float"))]
            Some(_) => return Err(WeightsError::Unquantized),
        };
        let pruner = file.network(Role::Pruner).ok();
        let pruner = pruner.map(|network| integer(network, for_pruner)).transpose()?;
        Ok(Networks { main, pruner })
    }
}

/// Does something with whichever evaluator a judge has. A trait object would bring every method of
/// each into the firmware.
macro_rules! with {
    ($judge:expr, |$evaluator:ident| $work:expr) => {
        match $judge {
            Judge::Integer($evaluator) => $work,
            #[cfg(feature = "wide")]
            Judge::Wide($evaluator) => $work,
            Judge::Classic($evaluator) => $work,
            #[cfg(feature = "float")]
            Judge::Float($evaluator) => $work,
        }
    };
}

impl Evaluator for Judge<'_> {
    #[inline(never)]
    fn prepare(&mut self, position: &Position) {
        with!(self, |evaluator| evaluator.prepare(position));
    }

    fn after(&mut self, candidate: &Candidate) -> Chances {
        self.assess(candidate).chances.turned()
    }

    #[inline(never)]
    fn assess(&mut self, candidate: &Candidate) -> Evaluation {
        with!(self, |evaluator| evaluator.assess(candidate))
    }
}

/// A judge for the length of one search. One type serves every search, which keeps firmware small.
pub(super) struct AtWork<'a, 'w> {
    pub(super) judge: &'a mut Judge<'w>,
    /// A level that makes mistakes, and their seed.
    pub(super) noise: Option<(Level, u32)>,
    /// What to ask whether to stop, and where to tell the search. That cannot ask by itself, since
    /// its question must be one that threads can share.
    pub(super) watch: Option<(&'a mut dyn FnMut() -> bool, &'a AtomicBool)>,
}

impl Evaluator for AtWork<'_, '_> {
    fn prepare(&mut self, position: &Position) {
        if let Some((should_stop, is_stopped)) = &mut self.watch
            && should_stop()
        {
            is_stopped.store(true, Ordering::Relaxed);
        }
        self.judge.prepare(position);
    }

    fn after(&mut self, candidate: &Candidate) -> Chances {
        self.assess(candidate).chances.turned()
    }

    fn assess(&mut self, candidate: &Candidate) -> Evaluation {
        match self.noise {
            Some((level, seed)) => {
                level.misjudging(&mut *self.judge, seed.into()).assess(candidate)
            }
            None => self.judge.assess(candidate),
        }
    }

    fn score(&mut self, prepared: &Position, plays: &[Play], prices: &Prices, out: &mut [Equity]) {
        match self.judge {
            Judge::Integer(pruner) => pruner.score(prepared, plays, prices, out),
            #[cfg(feature = "wide")]
            Judge::Wide(pruner) => pruner.score(prepared, plays, prices, out),
            _ => unreachable!("a pruner is an integer network"),
        }
    }

    fn network(&self) -> Option<(Encoding, usize)> {
        with!(&*self.judge, |evaluator| evaluator.network()).filter(|_| self.noise.is_none())
    }
}
