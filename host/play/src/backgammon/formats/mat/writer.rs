//! Writing `.mat` files in the layout that GNU Backgammon and eXtreme Gammon import.

use std::fmt::Write;

use sheshbesh_engine::internal::backgammon::xgid::write_board;

use crate::backgammon::game::{Action, GameRecord, Phase, Record, Seat, Situation, Variant};

/// A `.mat` file shows who is on roll only by the next move, and the cube only by who has turned it.
#[derive(Debug, thiserror::Error)]
#[error(
    "a .mat file cannot hold a set-up position with no move yet, or with a raised cube that nobody owns"
)]
pub struct CannotExport;

/// The record as a `.mat` file.
///
/// # Errors
/// If the record holds something that the format cannot say.
pub fn write_mat(record: &Record) -> Result<String, CannotExport> {
    let rules = record.now().rules();
    let switch =
        |name: &str, on: bool| format!("; [{name} \"{}\"]\n", if on { "On" } else { "Off" });
    let mut text = match rules.is_match() {
        true => switch("Crawford", rules.crawford),
        false => switch("Jacoby", rules.jacoby) + &switch("Beaver", rules.beavers),
    };
    match rules.variant {
        Variant::Nackgammon => text += "; [Variation \"NackGammon\"]\n",
        Variant::Tavla => text += "; [Variation \"Tavla\"]\n",
        _ => {}
    }
    if let Some(limit) = rules.cube_limit.or((!rules.cube).then_some(1)) {
        _ = writeln!(text, "; [CubeLimit \"{limit}\"]");
    }
    _ = writeln!(text, "\n {} point match", rules.length);
    // A colon ends a name, and the others would start a comment or a quotation.
    let names = record.names().clone().map(|name| name.replace([':', ';', '#', '[', '>'], "_"));
    let mut number = 0;
    let mut last: Option<&Situation> = None;
    for game in record.games() {
        let score = game.start().setup().score;
        // A number is left out where games are missing.
        let follows = last.is_none_or(|last| last.outcome().is_some() && last.score() == score);
        number += if follows { 1 } else { 2 };
        last = Some(game.now());
        let [first, second] = [0, 1].map(|seat| format!("{} : {}", names[seat], score[seat]));
        _ = writeln!(text, "\n Game {number}\n {first:<36} {second}");
        text += &Sheet::of(game)?;
    }
    Ok(text)
}

/// The rows of one game.
#[derive(Default)]
struct Sheet {
    text: String,
    rows: usize,
    /// The row that is being filled, by seat.
    cells: [Option<String>; 2],
}

impl Sheet {
    fn of(game: &GameRecord) -> Result<String, CannotExport> {
        let mut sheet = Self::default();
        let start = game.start();
        let is_played = game.history().iter().any(|(_, action)| action.is_roll());
        if start.cube() > 1
            && start.phase() == Phase::Opening
            && start.rules().is_match()
            && is_played
        {
            return Err(CannotExport);
        }
        let mut expected = (start.phase() == Phase::Opening).then_some(*start);
        for &(before, action) in game.history() {
            if expected != Some(before) {
                sheet.set_up(&before)?;
            }
            sheet.add(&before, action);
            expected = before.after(action).ok();
        }
        let now = game.now();
        if expected != Some(*now) {
            now.outcome().ok_or(CannotExport)?;
            sheet.set_up(now)?;
        }
        sheet.finish(game);
        Ok(sheet.text)
    }

    fn set_up(&mut self, situation: &Situation) -> Result<(), CannotExport> {
        let doublings = situation.cube().ilog2();
        let sign = match situation.cube_owner() {
            None if doublings > 0 => return Err(CannotExport),
            Some(Seat::First) => "-",
            _ => "",
        };
        self.end_row();
        _ = writeln!(
            self.text,
            "; Set Pos={}/{sign}{doublings}",
            write_board(situation, Seat::First)
        );
        let before_roll = situation.before_roll();
        match situation.phase() {
            Phase::ToMove(dice) => self.add(&before_roll, Action::Roll(dice)),
            Phase::Doubled => self.add(&before_roll, Action::Double),
            _ => {}
        }
        Ok(())
    }

    fn add(&mut self, before: &Situation, action: Action) {
        let seat = before.actor(action);
        let cube = before.cube();
        match action {
            Action::Open(_, dice) | Action::Roll(dice) => self.put(seat, format!("{dice}:")),
            Action::Play(candidate) => {
                let cell = self.cells[seat.index()].get_or_insert_default();
                for step in candidate.play().steps() {
                    _ = write!(
                        cell,
                        " {}/{}{}",
                        step.from,
                        step.to,
                        if step.hits { "*" } else { "" }
                    );
                }
            }
            Action::Double => self.put(seat, format!(" Doubles => {}", 2 * cube)),
            Action::Beaver => self.put(seat, format!(" Beavers => {}", 4 * cube)),
            Action::Raccoon => self.put(seat, format!(" Raccoons => {}", 2 * cube)),
            Action::Take => self.put(seat, " Takes".into()),
            Action::Pass => self.put(seat, " Drops".into()),
            // A resignation shows only in the result.
            _ => {}
        }
    }

    fn put(&mut self, seat: Seat, cell: String) {
        if self.cells[seat.index()..].iter().any(Option::is_some) {
            self.end_row();
        }
        self.cells[seat.index()] = Some(cell);
    }

    fn end_row(&mut self) {
        if self.cells.iter().any(Option::is_some) {
            let [left, right] = std::mem::take(&mut self.cells).map(Option::unwrap_or_default);
            self.rows += 1;
            _ = writeln!(
                self.text,
                "{} ",
                format!("{:>3}) {left:<32} {right}", self.rows).trim_end()
            );
        }
    }

    fn finish(&mut self, game: &GameRecord) {
        let Some(outcome) = game.now().outcome() else { return self.end_row() };
        let plural = if outcome.points == 1 { "" } else { "s" };
        let result = format!(" Wins {} point{plural}", outcome.points);
        // After a drop on the left, GNU Backgammon scores the game twice unless its result is beside it.
        if matches!(game.history().last(), Some((_, Action::Pass)))
            && outcome.winner == Seat::Second
        {
            self.put(Seat::Second, result);
            return self.end_row();
        }
        self.end_row();
        _ = writeln!(self.text, "{:indent$}{result}", "", indent = [5, 38][outcome.winner.index()]);
    }
}
