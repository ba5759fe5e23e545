//! Replaying what a match file says, whatever its format, into a checked record.

use std::fmt;

use sheshbesh_engine::backgammon::Dice;

use crate::backgammon::game::{Action, Phase, Record, Rules, Seat, Setup};

/// Games that are played out would not fit in a text file's 16 MiB.
const MOST_GAMES: usize = 20_000;

/// Why a match file cannot be read, and where.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecordError {
    /// The game, counted from 1.
    pub game: Option<usize>,
    /// The move, as the file numbers it.
    pub move_number: Option<usize>,
    /// The line, counted from 1.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl RecordError {
    pub(super) fn whole_file(cause: impl ToString) -> Self {
        Self { cause: cause.to_string(), ..Self::default() }
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = [("game", self.game), ("move", self.move_number), ("line", self.line)];
        let places: Vec<_> =
            places.iter().filter_map(|(name, at)| Some(format!("{name} {}", (*at)?))).collect();
        let colon = if places.is_empty() { "" } else { ": " };
        write!(f, "{}{colon}{}", places.join(", "), self.cause)
    }
}

impl std::error::Error for RecordError {}

pub(super) type Fault = Box<dyn std::error::Error>;

/// A record being built from a file.
#[derive(Default)]
pub(super) struct Transcript {
    record: Option<Record>,
    /// Some files note the doubler's take of a beaver, which is no choice here.
    after_beaver: bool,
}

impl Transcript {
    pub(super) fn games(&self) -> usize {
        self.record.as_ref().map_or(0, |record| record.games().len())
    }

    /// Starts a game. Names, rules and the Crawford flag count for the first game only; after
    /// that they follow from the play, and the score must agree with it.
    pub(super) fn begin(
        &mut self,
        names: [String; 2],
        rules: Rules,
        score: [u32; 2],
        crawford_game: bool,
    ) -> Result<(), Fault> {
        let Some(record) = &mut self.record else {
            self.record =
                Some(Record::new(names, Setup::new(rules, score, crawford_game).checked()?));
            return Ok(());
        };
        if record.games().len() == MOST_GAMES {
            return Err(format!("a file may have {MOST_GAMES} games at most").into());
        }
        record.next_game()?;
        // Some programs restart every money game from nothing.
        match record.now().score() {
            [first, second]
                if [first, second] != score && (rules.is_match() || score != [0, 0]) =>
            {
                Err(format!(
                    "the score is given as {}-{}, but the games so far make it {first}-{second}",
                    score[0], score[1]
                )
                .into())
            }
            _ => Ok(()),
        }
    }

    fn record(&mut self) -> Result<&mut Record, Fault> {
        Ok(self
            .record
            .as_mut()
            .ok_or("a move comes before the line with the players and their scores")?)
    }

    fn push(&mut self, action: Action) -> Result<(), Fault> {
        self.after_beaver = action == Action::Beaver;
        Ok(self.record()?.current().push(action)?)
    }

    /// A roll and its play. The seat counts for the opening roll only. Without a play, the roll
    /// is passed if it cannot be played; otherwise only a resignation or the end may follow.
    pub(super) fn turn(&mut self, seat: Seat, dice: Dice, play: Option<&str>) -> Result<(), Fault> {
        match self.record()?.now().phase() {
            Phase::Opening => self.push(Action::Open(seat, dice))?,
            Phase::ToMove(earlier) => {
                return Err(format!(
                    "the {earlier} before this can be played, but no play is given"
                )
                .into());
            }
            _ => self.push(Action::Roll(dice))?,
        }
        let record = self.record()?;
        match (record.now().read_play(play.unwrap_or_default()), play) {
            (Ok(action), _) => self.push(action),
            (Err(_), None) => Ok(()),
            (Err(cause), Some(play)) => {
                let name = &record.names()[record.now().on_roll().index()];
                Err(format!("{name} cannot play {play:?} with {dice}: {cause}").into())
            }
        }
    }

    /// A double, or a beaver if it answers one.
    pub(super) fn double(&mut self) -> Result<(), Fault> {
        let answers = self.record()?.now().phase() == Phase::Doubled;
        self.push(if answers { Action::Beaver } else { Action::Double })
    }

    pub(super) fn take(&mut self) -> Result<(), Fault> {
        if std::mem::take(&mut self.after_beaver) { Ok(()) } else { self.push(Action::Take) }
    }

    pub(super) fn pass(&mut self) -> Result<(), Fault> {
        self.push(Action::Pass)
    }

    /// The result as the file states it. If the game has not ended, the loser has resigned;
    /// otherwise the winner is known already, and the points must agree.
    pub(super) fn result(&mut self, winner: Seat, points: u32) -> Result<(), Fault> {
        let now = *self.record()?.now();
        let Some(outcome) = now.outcome() else {
            return self.push(Action::Resign(winner.other(), points));
        };
        // Some programs count only the points that were needed.
        let surplus = now.score()[outcome.winner.index()].saturating_sub(now.rules().length);
        if points == outcome.points || now.rules().is_match() && points == outcome.points - surplus
        {
            Ok(())
        } else {
            Err(format!(
                "the result is given as {points} points, but the game pays {}",
                outcome.points
            )
            .into())
        }
    }

    pub(super) fn finish(self) -> Result<Record, RecordError> {
        self.record.ok_or_else(|| RecordError::whole_file("it holds no game"))
    }
}
