//! Who has won a game and by how much, from the play, the stated result and the next heading.

use super::game::Fault;
use crate::backgammon::formats::transcript::{Whose, WrittenGame, WrittenResult};
use crate::backgammon::game::{Action, GameRecord, Outcome, Seat, Situation};

pub(super) struct Ending<'t> {
    pub written: &'t WrittenGame,
    pub next: Option<&'t WrittenGame>,
    pub names: &'t [String; 2],
    /// Whether the column of a result can be believed.
    pub trusts_columns: bool,
    /// Whether some of the moves could not be replayed.
    pub is_damaged: bool,
}

impl Ending<'_> {
    /// Checks the result of a game that has been played out, or ends any other by a resignation.
    pub fn conclude(&self, game: &mut GameRecord) -> Result<(), Fault> {
        let now = *game.now();
        let result = match (now.outcome(), self.written.result) {
            (Some(outcome), Some(result)) => return self.check(&now, outcome, result),
            (None, Some(result)) => result,
            (None, None) if self.points_by_heading().is_some() => WrittenResult::default(),
            (_, None) => return Ok(()),
        };
        let winner = self.winner(&now, result)?;
        let needed = points_needed(&now, winner);
        let points =
            result.points.or(self.points_by_heading()).or(needed.filter(|_| result.wins_match));
        let points = points.ok_or("the result does not say how many points are won")?;
        let resignation = |points| Action::Resign(winner.other(), points);
        let Err(refusal) = game.push(resignation(points)) else { return Ok(()) };
        // Some programs write thousands of points for giving up the match.
        if let Some(needed) = needed.filter(|&needed| points > needed) {
            return Ok(game.push(resignation(needed))?);
        }
        let is_cube_unknown = self.is_damaged || self.written.entries.is_empty();
        if !(is_cube_unknown || result.is_settlement) || points == 0 {
            return Err(refusal.into());
        }
        let mut setup = now.setup();
        setup.cube = 1 << points.trailing_zeros();
        let paying = setup.checked()?;
        paying.after(resignation(points))?;
        game.set_up(paying);
        Ok(game.push(resignation(points))?)
    }

    fn check(&self, now: &Situation, outcome: Outcome, result: WrittenResult) -> Result<(), Fault> {
        if result.winner == Whose::Sure(outcome.winner.other()) {
            let [winner, loser] =
                [outcome.winner, outcome.winner.other()].map(|seat| &self.names[seat.index()]);
            return Err(format!("the result is given for {loser}, but {winner} has won").into());
        }
        let points = result.points.unwrap_or(outcome.points);
        // Past the end of a match, programs count the points in many ways.
        let needed = points_needed(now, outcome.winner);
        if points == outcome.points
            || needed.is_some_and(|needed| points.min(outcome.points) >= needed)
        {
            return Ok(());
        }
        Err(format!("the result is given as {points} points, but the game pays {}", outcome.points)
            .into())
    }

    /// The only player who has more points in the next heading, and how many more.
    fn gain(&self) -> Option<(Seat, u32)> {
        let gained = |seat: usize| self.next?.score[seat].checked_sub(self.written.score[seat]);
        match [gained(0)?, gained(1)?] {
            [points @ (1..), 0] => Some((Seat::First, points)),
            [0, points @ (1..)] => Some((Seat::Second, points)),
            _ => None,
        }
    }

    fn points_by_heading(&self) -> Option<u32> {
        let (_, points) = self.gain()?;
        (!self.next?.skips_from(self.written)).then_some(points)
    }

    fn winner(&self, now: &Situation, result: WrittenResult) -> Result<Seat, Fault> {
        let by_column = match (result.winner, self.gain()) {
            (Whose::Sure(winner), _) | (_, Some((winner, _))) => return Ok(winner),
            (whose, None) => whose.seat().filter(|_| self.trusts_columns),
        };
        let wins_match = |seat| result.wins_match && result.points >= points_needed(now, seat);
        let by_score = match Seat::BOTH.map(wins_match) {
            [true, false] => Some(Seat::First),
            [false, true] => Some(Seat::Second),
            _ => None,
        };
        match (by_column, by_score) {
            (Some(one), Some(other)) if one != other => Err(format!(
                "the result is in {}'s column, but only {} could win the match with it",
                self.names[one.index()],
                self.names[other.index()]
            )
            .into()),
            (Some(winner), _) | (_, Some(winner)) => Ok(winner),
            (None, None) => Err(format!(
                "neither the moves nor the spacing of the columns show who has won: write it like \"{} wins 1 point\"",
                self.names[0]
            )
            .into()),
        }
    }
}

/// What `seat` needed at the start of this game to win the match.
fn points_needed(now: &Situation, seat: Seat) -> Option<u32> {
    now.rules().is_match().then(|| now.rules().length - now.setup().score[seat.index()])
}
