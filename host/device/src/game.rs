//! A whole match on a device. The host holds its bytes, and the device knows the rules.

use bytemuck::bytes_of;
use sheshbesh_firmware::protocol::{Action, Effort, Kind, Match, Review, State, Terms};

use crate::device::{PATIENCE, patience_for, read};
use crate::link::printable;
use crate::{Device, DeviceError};

/// More than any ID has, and less than a request holds.
const LONGEST_ID: usize = 200;
/// More than any roll has.
const MOST_PLAYS: u32 = 10_000;

impl Device {
    /// The start of a match.
    pub fn start(&mut self, terms: &Terms) -> Result<Match, DeviceError> {
        read(&self.ask_newer(Kind::Start, &[bytes_of(terms)], PATIENCE)?)
    }

    /// The match after an action, if the rules allow it.
    pub fn act(&mut self, game: &Match, action: &Action) -> Result<Match, DeviceError> {
        read(&self.ask_newer(Kind::Act, &[&game.bytes, bytes_of(action)], PATIENCE)?)
    }

    /// All that there is to see of a match.
    pub fn look(&mut self, game: &Match) -> Result<State, DeviceError> {
        read(&self.ask_newer(Kind::Look, &[&game.bytes], PATIENCE)?)
    }

    /// Every legal play of the roll.
    pub fn legal_plays(&mut self, game: &Match) -> Result<Vec<Action>, DeviceError> {
        let mut plays = Vec::new();
        loop {
            let first = (plays.len() as u32).to_le_bytes();
            let reply = self.ask_newer(Kind::LegalPlays, &[&game.bytes, &first], PATIENCE)?;
            let (count, listed) = reply.split_first_chunk().ok_or(DeviceError::Nonsense)?;
            let count = u32::from_le_bytes(*count);
            if listed.is_empty() || count > MOST_PLAYS {
                return Err(DeviceError::Nonsense);
            }
            for play in listed.chunks(size_of::<Action>()) {
                plays.push(read(play)?);
            }
            if plays.len() >= count as usize {
                return Ok(plays);
            }
        }
    }

    /// Where a checker can go from a place: bit n stands for place n.
    pub fn targets(&mut self, game: &Match, from: u8) -> Result<u32, DeviceError> {
        read(&self.ask_newer(Kind::Targets, &[&game.bytes, &[from]], PATIENCE)?)
    }

    /// A match that goes on from a Position ID, a GNUbg ID or an XGID. The seed fixes its dice.
    pub fn read_id(&mut self, id: &str, seed: u32) -> Result<Match, DeviceError> {
        let id = &id[..id.floor_char_boundary(LONGEST_ID)];
        read(&self.ask_newer(Kind::ReadId, &[&seed.to_le_bytes(), id.as_bytes()], PATIENCE)?)
    }

    /// A match's ID of some kind.
    pub fn write_id(&mut self, game: &Match, kind: u8) -> Result<String, DeviceError> {
        Ok(printable(&self.ask_newer(Kind::WriteId, &[&game.bytes, &[kind]], PATIENCE)?))
    }

    /// What it would do next, for whichever seat is to act.
    pub fn decide(&mut self, game: &Match, effort: &Effort) -> Result<Action, DeviceError> {
        read(&self.ask_newer(
            Kind::Decide,
            &[&game.bytes, bytes_of(effort)],
            patience_for(effort),
        )?)
    }

    /// What an action would lose, if it were taken now.
    pub fn review(
        &mut self,
        game: &Match,
        effort: &Effort,
        action: &Action,
    ) -> Result<Review, DeviceError> {
        let parts = [&game.bytes, bytes_of(effort), bytes_of(action)];
        read(&self.ask_newer(Kind::Review, &parts, patience_for(effort))?)
    }

    /// Whether a resignation pays as much as playing on would.
    pub fn accepts(
        &mut self,
        game: &Match,
        effort: &Effort,
        resignation: &Action,
    ) -> Result<bool, DeviceError> {
        let parts = [&game.bytes, bytes_of(effort), bytes_of(resignation)];
        Ok(read::<u8>(&self.ask_newer(Kind::Accepts, &parts, patience_for(effort))?)? != 0)
    }
}
