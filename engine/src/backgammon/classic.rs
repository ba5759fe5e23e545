//! The player of 2002: one small network for contact and one for the race, each giving the chance
//! of winning.

use super::classic_inputs::{ENCODING, INPUTS, Inputs, board};
use super::{Candidate, Chances, Evaluator, Position};
use crate::net::{LogisticNetwork, Role, WeightFile, WeightsError};

/// Judges positions as the original did. It knows nothing of gammons.
#[derive(Clone, Debug)]
pub struct ClassicEvaluator<'w> {
    contact: LogisticNetwork<'w>,
    race: LogisticNetwork<'w>,
}

impl<'w> ClassicEvaluator<'w> {
    /// The evaluator of a file that holds such networks, or `None` if it holds another kind.
    ///
    /// # Errors
    /// If one of the two networks is missing, or has other inputs.
    pub fn of(file: &WeightFile<'w>) -> Result<Option<Self>, WeightsError> {
        let Ok(contact) = file.logistic_network(Role::Contact) else { return Ok(None) };
        let race = file.logistic_network(Role::Race)?.expect(ENCODING, INPUTS)?;
        Ok(Some(Self { contact: contact.expect(ENCODING, INPUTS)?, race }))
    }
}

impl Evaluator for ClassicEvaluator<'_> {
    fn prepare(&mut self, _: &Position) {}

    fn after(&mut self, candidate: &Candidate) -> Chances {
        let result = candidate.result();
        let network = if result.is_race() { &self.race } else { &self.contact };
        let win = network.forward(Inputs::of(&board(result)).on());
        Chances { win, ..Chances::default() }.turned().within_rules(result).turned()
    }
}
