//! Weights in memory, from which each thread makes its own evaluators.

use sheshbesh_engine::backgammon::classic::ClassicEvaluator;
use sheshbesh_engine::backgammon::{Evaluator, FloatEvaluator, Networks};
use sheshbesh_engine::internal::backgammon::WideEvaluator;
use sheshbesh_engine::net::{Game, Kernel, MAX_WIDTH, Role, Shape, WeightsError};

use crate::CheckedFile;

/// An evaluator of any kind.
pub type BoxedEvaluator<'a> = Box<dyn Evaluator + Send + 'a>;

/// A backgammon network, in integers or floats, with its pruner if it has one.
pub trait Brain: Send + Sync {
    /// Evaluators with working memory of their own.
    fn networks(&self) -> Networks<BoxedEvaluator<'_>>;
}

impl<B: Brain + ?Sized> Brain for std::sync::Arc<B> {
    fn networks(&self) -> Networks<BoxedEvaluator<'_>> {
        (**self).networks()
    }
}

/// The contents of a `.sbw` file, checked once. It runs one that was left unquantized too.
pub struct IntegerBrain {
    file: CheckedFile,
    kernel: Kernel,
}

impl IntegerBrain {
    /// Checks the bytes of a `.sbw` file, to be run by the fastest kernel.
    ///
    /// # Errors
    /// If they are damaged, or hold no network for backgammon.
    pub fn new(bytes: &[u8]) -> Result<Self, WeightsError> {
        let file = CheckedFile::new(bytes, Game::Backgammon)?;
        let brain = Self { file, kernel: Kernel::fastest() };
        brain.evaluators()?;
        Ok(brain)
    }

    /// One of the networks that are built in, by its name in any letter case.
    pub fn shipped(name: &str) -> Option<Self> {
        let bytes = sheshbesh_weights::by_name(name)?;
        Some(Self::new(bytes).expect("the tests load every shipped network"))
    }

    /// The same weights, run by another kernel.
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// The bytes of the file.
    pub fn bytes(&self) -> &[u8] {
        self.file.bytes()
    }

    /// The shape of the network with this role, if there is one.
    pub fn shape(&self, role: Role) -> Option<Shape> {
        Some(self.file.networks().network(role).ok()?.shape().clone())
    }

    fn evaluators(&self) -> Result<Networks<BoxedEvaluator<'_>>, WeightsError> {
        let file = self.file.networks();
        let boxed = |network| -> Result<BoxedEvaluator, WeightsError> {
            Ok(Box::new(WideEvaluator::new(network, self.kernel)?))
        };
        let pruner = file.network(Role::Pruner).ok().map(boxed).transpose()?;
        let main: BoxedEvaluator = match (file.float_network(), ClassicEvaluator::of(file)?) {
            (Some(network), _) => Box::new(FloatEvaluator::<MAX_WIDTH>::new(network)?),
            (_, Some(classic)) => Box::new(classic),
            _ => boxed(file.network(Role::Main)?)?,
        };
        Ok(Networks { main, pruner })
    }
}

impl Brain for IntegerBrain {
    fn networks(&self) -> Networks<BoxedEvaluator<'_>> {
        self.evaluators().expect("`new` has made the same evaluators")
    }
}
