//! What has happened in a match or a money session. A record holds only legal actions.

use sheshbesh_engine::backgammon::Play;
use sheshbesh_engine::backgammon::game::LONGEST_GAME;

use super::{Action, GameError, Phase, Seat, Situation};

/// One game, finished or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    /// Each action with the situation in which it was taken.
    history: Vec<(Situation, Action)>,
    now: Situation,
}

impl GameRecord {
    pub(crate) fn new(start: Situation) -> Self {
        Self { history: Vec::new(), now: start }
    }

    /// Where the game began.
    pub fn start(&self) -> &Situation {
        self.history.first().map_or(&self.now, |(situation, _)| situation)
    }

    /// Where it stands.
    pub fn now(&self) -> &Situation {
        &self.now
    }

    /// Each action, with the situation in which it was taken.
    pub fn history(&self) -> &[(Situation, Action)] {
        &self.history
    }

    /// The number of each action's move, counting every roll and every answered double as one.
    pub fn move_numbers(&self) -> impl Iterator<Item = usize> {
        self.history.iter().scan(0, |number, (_, action)| {
            *number += usize::from(*number == 0 || !matches!(action, Action::Play(_)));
            Some(*number)
        })
    }

    pub(crate) fn push(&mut self, action: Action) -> Result<(), GameError> {
        if self.history.len() >= LONGEST_GAME {
            return Err(GameError::TooLong);
        }
        let next = self.now.after(action)?;
        self.history.push((std::mem::replace(&mut self.now, next), action));
        Ok(())
    }

    /// Goes on from another situation, as after an illegal play or a change made by hand.
    pub(crate) fn set_up(&mut self, situation: Situation) {
        self.now = situation;
    }

    /// Forgets action number `index` and all after it.
    pub(super) fn rewind(&mut self, index: usize) {
        self.now = self.history[index].0;
        self.history.truncate(index);
    }
}

/// A match or a money session, of at least one game. One that was read from a file may lack games
/// or their ends, and a position in it may have been set up rather than reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    names: [String; 2],
    games: Vec<GameRecord>,
}

impl Record {
    pub(crate) fn new(names: [String; 2], start: Situation) -> Self {
        Self { names: names.map(one_line), games: vec![GameRecord::new(start)] }
    }

    /// It is `None` if there are no games.
    pub(crate) fn of_games(names: [String; 2], games: Vec<GameRecord>) -> Option<Self> {
        (!games.is_empty()).then(|| Self { names: names.map(one_line), games })
    }

    /// The players' names, by seat.
    pub fn names(&self) -> &[String; 2] {
        &self.names
    }

    /// The games so far.
    pub fn games(&self) -> &[GameRecord] {
        &self.games
    }

    /// Where the last game stands.
    pub fn now(&self) -> &Situation {
        self.games[self.games.len() - 1].now()
    }

    /// Whether it was played from the opening roll, to the end of a match or of a money game.
    pub fn is_played_out(&self) -> bool {
        let end = self.now();
        let first = &self.games[0];
        let has_money_game = !end.rules().is_match() && first.now().outcome().is_some();
        (end.match_winner().is_some() || has_money_game) && first.start().phase() == Phase::Opening
    }

    /// How many actions there are in all of its games.
    pub fn actions(&self) -> usize {
        self.games.iter().map(|game| game.history.len()).sum()
    }

    /// The latest play of the last game, and who made it.
    pub fn last_play(&self) -> Option<(Seat, Play)> {
        self.games.last()?.history.iter().rev().find_map(|(before, action)| match action {
            Action::Play(made) => Some((before.on_roll(), *made.play())),
            _ => None,
        })
    }

    pub(crate) fn current(&mut self) -> &mut GameRecord {
        self.games.last_mut().expect("a record has at least one game")
    }

    pub(crate) fn next_game(&mut self) -> Result<(), GameError> {
        let next = self.now().next_game().ok_or(match self.now().outcome() {
            None => GameError::OutOfTurn("the last game is not over"),
            Some(_) => GameError::OutOfTurn("the match is over"),
        })?;
        self.games.push(GameRecord::new(next));
        Ok(())
    }
}

/// Control characters in a name become spaces, so that it is one harmless line anywhere.
fn one_line(name: String) -> String {
    name.replace(char::is_control, " ").trim().to_owned()
}
