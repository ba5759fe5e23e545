//! What quantizing does to a network's estimates.

use faer::Col;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use sheshbesh_engine::strategy::LOGIT;
use sheshbesh_play::internal::strategy::play_at_random;
use sheshbesh_play::strategy::{Engine, Game, Limit, Network};

use super::FloatNetwork;
use super::self_play::{first_inputs, rows};
use crate::net::{CLIP, sigmoid};

const GAMES: usize = 60;
const NODES: u64 = 50;

impl<G: Game> FloatNetwork<G> {
    /// How many positions of the `rounded` network's own games were compared, and the
    /// root-mean-square change of their equity, which is from -1 to 1.
    pub(crate) fn rounding_error(&self, rounded: &Network<G>) -> (usize, f64) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut engine = Engine::new(rounded.clone(), Limit::nodes(NODES));
        let mut valuer = rounded.valuer();
        let mut changes = Vec::new();
        for _ in 0..GAMES {
            let mut board = G::default();
            play_at_random(&mut board, G::OPENING_MOVES, &mut rng);
            while let Some(thought) =
                board.outcome().is_none().then(|| engine.analyse(&board)).flatten()
            {
                let share = sigmoid(valuer.value_of(&board) as f32 / LOGIT as f32);
                changes.push(2.0 * f64::from(share - sigmoid(self.logit(&board))));
                board.play(thought.best);
            }
        }
        let squares: f64 = changes.iter().map(|change| change * change).sum();
        (changes.len(), (squares / changes.len().max(1) as f64).sqrt())
    }

    fn logit(&self, board: &G) -> f32 {
        let mut values = Col::<f32>::zeros(self.0.encoding.inputs);
        rows(first_inputs(board, values.nrows())).for_each(|row| values[usize::from(row)] = 1.0);
        for (depth, layer) in self.0.layers.iter().enumerate() {
            if depth > 0 {
                let most = if depth == 1 { f32::INFINITY } else { CLIP };
                values.iter_mut().for_each(|value| *value = value.clamp(0.0, most));
            }
            let (weights, biases) = layer.split_at_col(values.nrows());
            values = weights * &values + biases.col(0);
        }
        values[0]
    }
}
