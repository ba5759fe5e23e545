//! Weights in memory, from which each thread makes its own evaluators.

use bytemuck::{Pod, Zeroable};
use sheshbesh_engine::backgammon::classic::ClassicEvaluator;
use sheshbesh_engine::backgammon::{Evaluator, FloatEvaluator, NetEvaluator, Networks};
use sheshbesh_engine::net::{Game, Kernel, MAX_WIDTH, Role, Shape, WeightFile, WeightsError};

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
    file: Checked,
    kernel: Kernel,
}

self_cell::self_cell! {
    struct Checked {
        owner: Aligned,
        #[covariant]
        dependent: WeightFile,
    }
}

/// Bytes that start on a cache line, so that no vector load straddles two.
struct Aligned {
    lines: Vec<Line>,
    length: usize,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([u8; 64]);

impl Aligned {
    fn new(bytes: &[u8]) -> Self {
        let mut lines = vec![Line::zeroed(); bytes.len().div_ceil(size_of::<Line>())];
        bytemuck::cast_slice_mut(&mut lines)[..bytes.len()].copy_from_slice(bytes);
        Self { lines, length: bytes.len() }
    }

    fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.lines)[..self.length]
    }
}

impl IntegerBrain {
    /// Checks the bytes of a `.sbw` file, to be run by the fastest kernel.
    pub fn new(bytes: &[u8]) -> Result<Self, WeightsError> {
        let file = Checked::try_new(Aligned::new(bytes), |aligned| {
            WeightFile::read(aligned.bytes(), Game::Backgammon)
        })?;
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
        self.file.borrow_owner().bytes()
    }

    /// The shape of the network with this role, if there is one.
    pub fn shape(&self, role: Role) -> Option<Shape> {
        Some(self.file.borrow_dependent().network(role).ok()?.shape().clone())
    }

    fn evaluators(&self) -> Result<Networks<BoxedEvaluator<'_>>, WeightsError> {
        let file = self.file.borrow_dependent();
        let boxed = |network| -> Result<BoxedEvaluator, WeightsError> {
            Ok(Box::new(NetEvaluator::<MAX_WIDTH>::new(network, self.kernel)?))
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
