//! Playing a transcript through by the rules, game after game.

mod ending;
mod game;

use super::transcript::{Item, Transcript, WrittenGame};
use super::{Extent, MatchFile, RecordError, Skipped};
use crate::backgammon::game::{GameError, GameRecord, Record, Rules, Setup, Situation};
use game::Replayed;

/// The match that a transcript makes under these rules.
pub(super) fn replay(transcript: &Transcript, rules: Rules) -> Result<MatchFile, RecordError> {
    let mut replay = Replay {
        transcript,
        rules,
        games: Vec::new(),
        skipped: Vec::new(),
        remarks: transcript.remarks.clone(),
        trusts_columns: true,
    };
    for (index, written) in transcript.games.iter().enumerate() {
        match replay.start_of(index) {
            Ok(start) => replay.play(index, start),
            // Some programs head one more game with the final score.
            Err(_) if index > 0 && written.entries.is_empty() && written.result.is_none() => {}
            Err(cause) if index == 0 => return Err(replay.at_heading(index, cause)),
            Err(cause) => {
                replay.skip(index, cause, Extent::RestOfFile);
                break;
            }
        }
    }
    let Replay { games, mut skipped, remarks, .. } = replay;
    let Some(record) = Record::of_games(transcript.names.clone(), games) else {
        let first_fault = transcript.skipped.first().map(|skipped| skipped.fault.clone());
        return Err(first_fault.unwrap_or(RecordError::whole_file("it holds no game")));
    };
    skipped.extend(transcript.skipped.iter().cloned());
    let date = transcript.date.map(|date| date.to_string());
    Ok(MatchFile { record, date, skipped, remarks })
}

struct Replay<'t> {
    transcript: &'t Transcript,
    rules: Rules,
    games: Vec<GameRecord>,
    skipped: Vec<Skipped>,
    remarks: Vec<RecordError>,
    /// Whether every result so far has stood in the column of the player who really won.
    trusts_columns: bool,
}

impl Replay<'_> {
    fn at_heading(&self, index: usize, cause: impl ToString) -> RecordError {
        let line = self.transcript.games[index].line;
        RecordError { game: Some(index + 1), line, ..RecordError::whole_file(cause) }
    }

    fn skip(&mut self, index: usize, cause: impl ToString, extent: Extent) {
        self.skipped.push(Skipped { fault: self.at_heading(index, cause), extent });
    }

    /// Where a game starts: at the score that the games so far make, or else at the one in its heading.
    fn start_of(&mut self, index: usize) -> Result<Situation, GameError> {
        let written = &self.transcript.games[index];
        let Some(last) = self.games.last().map(|game| *game.now()) else {
            return self.start_at(written.score, written, false);
        };
        // Some programs head every money game with 0 to 0.
        let is_uncounted = !self.rules.is_match() && written.score == [0, 0];
        let score = if is_uncounted { last.score() } else { written.score };
        if let Some(next) = last.next_game().filter(|next| next.score() == score) {
            return Ok(next);
        } else if last.match_winner().is_some() {
            return Err(GameError::OutOfTurn("the match is over"));
        }
        let was_at_match_point = self.players_at_match_point(last.setup().score) > 0;
        let start = self.start_at(score, written, was_at_match_point)?;
        let [first, second] = last.score();
        let has_grown = score[0] >= first && score[1] >= second;
        let is_explained = self.skipped.last().is_some_and(|last| last.fault.game == Some(index));
        if has_grown && written.skips_from(&self.transcript.games[index - 1]) {
            self.remarks.push(self.at_heading(index, "games are missing before this one"));
        } else if last.outcome().is_some() {
            let given = format!("the score is given as {}-{}", score[0], score[1]);
            let cause = format!("{given}, but the games so far make it {first}-{second}");
            self.skip(index, cause, Extent::Score);
        } else if !is_explained {
            self.skip(index, GameError::OutOfTurn("the last game is not over"), Extent::Score);
        }
        Ok(start)
    }

    fn players_at_match_point(&self, score: [u32; 2]) -> usize {
        score.iter().filter(|points| points.saturating_add(1) == self.rules.length).count()
    }

    /// Where a file does not say, a double at match point shows that the Crawford game is past.
    fn start_at(
        &self,
        score: [u32; 2],
        written: &WrittenGame,
        was_at_match_point: bool,
    ) -> Result<Situation, GameError> {
        let has_double = written.entries.iter().any(|entry| matches!(entry.item, Item::Double));
        let is_due = self.rules.crawford && self.players_at_match_point(score) == 1;
        let crawford_game =
            written.crawford_game.unwrap_or(is_due && !was_at_match_point && !has_double);
        Setup::new(self.rules, score, crawford_game).checked()
    }

    fn play(&mut self, index: usize, start: Situation) {
        let from = |start| Replayed::of(self.transcript, index, start, self.trusts_columns);
        let mut replayed = from(start);
        if !replayed.skipped.is_empty() {
            let mut doubled = self.automatic_doubles(index, start).map(from);
            replayed = doubled.find(|other| other.skipped.is_empty()).unwrap_or(replayed);
        }
        let cube = replayed.game.start().cube();
        if replayed.began_with != start.cube() {
            let remark = format!("its points show that it began with the cube at {cube}");
            self.remarks.push(self.at_heading(index, remark));
        }
        self.trusts_columns &= !replayed.has_misplaced_result;
        self.skipped.append(&mut replayed.skipped);
        self.remarks.append(&mut replayed.remarks);
        self.games.push(replayed.game);
    }

    /// The starts with a higher cube that could explain the points of a money game.
    fn automatic_doubles(&self, index: usize, start: Situation) -> impl Iterator<Item = Situation> {
        let is_possible = self.transcript.hides_automatic_doubles && !self.rules.is_match();
        let points = self.transcript.games[index].result.and_then(|result| result.points);
        let most =
            points.filter(|&points| is_possible && points > 0).map_or(0, u32::trailing_zeros);
        (1..=most).filter_map(move |doublings| {
            let mut setup = start.setup();
            setup.cube = 1 << doublings;
            setup.checked().ok()
        })
    }
}
