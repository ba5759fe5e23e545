//! A network that values boards, updated from the inputs that have changed.
//!
//! A search asks about boards that differ in a few pieces from the last one with the same side to
//! move. So the first layer's sums are kept once for each side, and no search has to undo anything.

use core::marker::PhantomData;

use super::{Board, Colour, LOGIT, Score, bits, mix};
use crate::net::format::BookEntry;
use crate::net::{
    Arithmetic, Job, Kernel, LOGIT_BITS, Network, Role, WeightFile, WeightsError, Workspace,
};

/// The most first-layer neurons for which a [`Valuer`] has room.
pub const WIDEST: usize = 256;
/// Far below any proved score.
const HIGHEST: Score = 40 * LOGIT;

/// One bit for each input of a network, lowest first.
pub type Inputs = [u64; 16];

/// A set of inputs. Trained weights depend on it, so a change needs a new code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    /// The number that names it in a weight file.
    pub code: u16,
    /// How many inputs there are.
    pub inputs: usize,
    /// The most for which the sums are proved to fit. A board with more on counts as even.
    pub active: usize,
}

/// An integer network for the game `B`, with the memory to run it.
pub struct Valuer<'w, B>(pub(crate) Evaluator<'w>, PhantomData<B>);

/// The same for any game, so that a chip has its code only once.
pub(crate) struct Evaluator<'w> {
    network: Network<'w>,
    kernel: Kernel,
    workspaces: [Workspace<WIDEST>; 2],
    kept: [Inputs; 2],
    /// How many more than those each side could have on.
    room: [i32; 2],
    /// The most that a value is misjudged by, and a seed for it.
    noise: (Score, u64),
    /// The file's opening book.
    pub(crate) book: &'w [BookEntry],
    /// And its endgame tables.
    pub(crate) endgames: &'w [u8],
}

impl<'w, B: Board> Valuer<'w, B> {
    /// Checks that the file's main network values boards of the game `B`.
    ///
    /// # Errors
    /// If there is no such network, or it has other inputs or is too wide.
    pub fn new(file: &WeightFile<'w>, kernel: Kernel) -> Result<Self, WeightsError> {
        if file.layered_network().is_ok() {
            return Err(WeightsError::Original);
        }
        let network = file.network(Role::Main)?;
        let code = network.shape().encoding;
        let Encoding { inputs, active, .. } =
            B::encoding(code).ok_or(WeightsError::UnknownEncoding(code))?;
        network.shape().expect(inputs, active, 1, WIDEST)?;
        let mut valuer = Self(
            Evaluator {
                network,
                kernel,
                workspaces: [Workspace::EMPTY; 2],
                kept: [[0; _]; 2],
                room: [active as i32; 2],
                noise: (0, 0),
                book: file.book().unwrap_or_default(),
                endgames: file.endgames,
            },
            PhantomData,
        );
        kernel.run(Clear(&mut valuer.0));
        Ok(valuer)
    }

    /// Makes it misjudge each board by up to `most`, in a way that the seed fixes.
    pub fn misjudge(&mut self, most: u16, seed: u64) {
        self.0.noise = (Score::from(most).min(HIGHEST), seed);
    }

    /// What a board is worth to the side to move, without any search.
    pub fn value_of(&mut self, board: &B) -> Score {
        self.0.value(board.to_move(), &board.inputs()[..self.0.inputs() / 64])
    }
}

impl Evaluator<'_> {
    /// How many the network has.
    #[inline(always)]
    pub(crate) fn inputs(&self) -> usize {
        self.network.shape().sizes[0]
    }

    /// `inputs` has no more words than the network has inputs for.
    #[inline(always)]
    pub(crate) fn value(&mut self, to_move: Colour, inputs: &[u64]) -> Score {
        let logit = self.kernel.run(Value(self, to_move.index(), inputs));
        let (most, seed) = self.noise;
        let error = match most {
            0 => 0,
            _ => {
                let hash = inputs.iter().copied().fold(seed, mix) >> 32;
                let choices = 2 * most as u64 + 1;
                ((hash * choices) >> 32) as Score - most
            }
        };
        (logit / ((1 << LOGIT_BITS) / LOGIT)).clamp(-HIGHEST, HIGHEST) + error
    }
}

struct Clear<'a, 'w>(&'a mut Evaluator<'w>);

impl Job for Clear<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run(self, arithmetic: impl Arithmetic) {
        for workspace in &mut self.0.workspaces {
            self.0.network.keep(arithmetic, workspace, &[]);
        }
    }
}

struct Value<'a, 'w>(&'a mut Evaluator<'w>, usize, &'a [u64]);

impl Job for Value<'_, '_> {
    type Output = i32;

    #[inline(always)]
    fn run(self, arithmetic: impl Arithmetic) -> i32 {
        let Self(Evaluator { network, workspaces, kept, room, .. }, side, inputs) = self;
        let workspace = &mut workspaces[side];
        for (word, (kept, &now)) in kept[side].iter_mut().zip(inputs).enumerate() {
            for bit in bits(*kept & !now) {
                network.change::<WIDEST, -1>(arithmetic, workspace, 64 * word + bit as usize);
                room[side] += 1;
            }
            for bit in bits(now & !*kept) {
                network.change::<WIDEST, 1>(arithmetic, workspace, 64 * word + bit as usize);
                room[side] -= 1;
            }
            *kept = now;
        }
        if room[side] < 0 { 0 } else { network.forward(arithmetic, workspace, &[], &[])[0] }
    }
}
