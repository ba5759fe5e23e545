//! A match or money session being played. Every front end drives a game through this type.

use sheshbesh_engine::backgammon::Win;

use super::clock::Clock;
use super::{Action, DiceSource, FairDice, GameError, Phase, Record, Rules, Seat, Situation};
use crate::PlayerError;
use crate::backgammon::players::{Player, decide};

/// Why a session did not do what was asked. It is then unchanged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SessionError {
    /// The rules do not allow it.
    #[error(transparent)]
    Game(#[from] GameError),
    /// A player failed to answer.
    #[error(transparent)]
    Player(#[from] PlayerError),
    /// The session has real dice, and the next thing is to say what they show.
    #[error("this game is played with real dice: give the roll")]
    NeedsDice,
    /// The session rolls its own dice, and was given others.
    #[error("this game's dice are fixed by its seed, and cannot be chosen")]
    FixedDice,
}

/// The record so far, and the dice to come. Players are shown only the [`Situation`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    pub(super) record: Record,
    pub(super) dice: DiceSource,
    pub(crate) clock: Option<Clock>,
}

impl Session {
    /// A new match or money session.
    pub fn new(names: [String; 2], rules: Rules, dice: DiceSource) -> Self {
        Self::starting_at(names, Situation::start(rules), dice)
    }

    /// A session whose first game starts in the middle.
    pub fn starting_at(names: [String; 2], start: Situation, dice: DiceSource) -> Self {
        Self { record: Record::new(names, start), dice, clock: None }
    }

    /// A session that goes on from a record, with real dice.
    pub(crate) fn after(record: Record) -> Self {
        Self { record, dice: DiceSource::Typed, clock: None }
    }

    /// Only a match can have a clock.
    #[doc(hidden)]
    #[must_use]
    pub fn with_clock(self, clock: Option<Clock>) -> Self {
        Self { clock: clock.filter(|_| self.situation().rules().is_match()), ..self }
    }

    /// Where the game stands.
    pub fn situation(&self) -> &Situation {
        self.record.now()
    }

    /// Everything that has happened.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Where the dice come from. A seed should stay secret until play is over.
    pub fn dice(&self) -> &DiceSource {
        &self.dice
    }

    /// Carries out an action. Dice can be given only in a session with real dice.
    ///
    /// # Errors
    /// If the rules do not allow it, or it is a roll other than the seed's.
    pub fn act(&mut self, action: Action) -> Result<(), SessionError> {
        if action.is_roll() && self.next_roll().is_some_and(|fixed| fixed != action) {
            return Err(SessionError::FixedDice);
        }
        Ok(self.record.current().push(action)?)
    }

    /// Throws the dice, for the opening or for the player on roll.
    ///
    /// # Errors
    /// If no roll is due, or the dice are real.
    pub fn roll(&mut self) -> Result<Action, SessionError> {
        let action = self.next_roll().ok_or(SessionError::NeedsDice)?;
        self.act(action).map(|()| action)
    }

    /// Has `player` take the next decision, for whichever seat it falls to, and rolls if that is
    /// what comes next.
    ///
    /// # Errors
    /// If the player fails or breaks the rules, or real dice have to be given.
    pub fn let_act(&mut self, player: &mut dyn Player) -> Result<Action, SessionError> {
        match decide(player, self.situation())? {
            Some(action) => self.act(action).map(|()| action),
            None => self.roll(),
        }
    }

    /// Offers `opponent` the resignation of `seat`, and says whether it was accepted.
    ///
    /// # Errors
    /// If the game is over.
    pub fn offer_resignation(
        &mut self,
        seat: Seat,
        win: Win,
        opponent: &mut dyn Player,
    ) -> Result<bool, SessionError> {
        let action = Action::Resign(seat, self.situation().points_for(win));
        self.situation().after(action)?;
        let accepted = opponent.accepts_resignation(self.situation(), seat, win);
        if accepted {
            self.act(action)?;
        }
        Ok(accepted)
    }

    /// Takes back the last choice that any of `seats` had in this game, and says whether there was one.
    /// The dice stay as they were: the same roll is still to be played.
    pub fn undo(&mut self, seats: &[Seat]) -> bool {
        self.last_choice(seats).map(|index| self.record.current().rewind(index)).is_some()
    }

    /// The index of that choice.
    pub(crate) fn last_choice(&self, seats: &[Seat]) -> Option<usize> {
        let was_a_choice = |&(situation, action): &(Situation, Action)| match action {
            Action::Resign(loser, _) => seats.contains(&loser),
            Action::Open(..) | Action::Roll(_) => false,
            _ => seats.contains(&situation.to_act()) && situation.forced_play().is_none(),
        };
        self.record.games().last()?.history().iter().rposition(was_a_choice)
    }

    /// With real dice, takes back the last roll of this game and all that followed, so that it can
    /// be typed again. Says whether there was one.
    pub fn retype_roll(&mut self) -> bool {
        if self.dice != DiceSource::Typed {
            return false;
        }
        let game = self.record.current();
        let last_roll = game.history().iter().rposition(|(_, action)| action.is_roll());
        last_roll.map(|index| game.rewind(index)).is_some()
    }

    /// Starts the next game, once this one is over.
    ///
    /// # Errors
    /// If this game is not over, or the match is.
    pub fn next_game(&mut self) -> Result<(), SessionError> {
        Ok(self.record.next_game()?)
    }

    fn next_roll(&self) -> Option<Action> {
        let DiceSource::Seed(seed) = &self.dice else { return None };
        let games = self.record.games();
        let game = &games[games.len() - 1];
        // A game that starts in the middle has had its opening roll.
        let rolls = game.history().iter().filter(|(_, action)| action.is_roll()).count()
            + usize::from(game.start().phase() != Phase::Opening);
        Some(FairDice(seed).action(games.len() as u64, rolls as u64 + 1))
    }
}
