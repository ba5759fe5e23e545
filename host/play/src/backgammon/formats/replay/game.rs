//! Playing through the entries of one game.

use sheshbesh_engine::backgammon::{BAR, Dice, PlayError, Position};

use super::ending::Ending;
use crate::backgammon::formats::transcript::{
    Board, Edit, Entry, Item, Transcript, Whose, WrittenGame, WrittenPlay,
};
use crate::backgammon::formats::{Extent, RecordError, Skipped};
use crate::backgammon::game::{Action, GameError, GameRecord, Phase, Seat, Setup, Situation};

pub(super) type Fault = Box<dyn std::error::Error>;

/// One game, as far as its entries make sense.
pub(super) struct Replayed<'t> {
    pub game: GameRecord,
    pub skipped: Vec<Skipped>,
    pub remarks: Vec<RecordError>,
    /// The cube before any entry.
    pub began_with: u32,
    /// Whether its result stands in the loser's column.
    pub has_misplaced_result: bool,
    names: &'t [String; 2],
    written: &'t WrittenGame,
    number: usize,
    /// The entry that is being replayed.
    at: usize,
    /// Who the file has said is on roll, which counts only if no opening roll follows.
    given_turn: Option<Seat>,
}

impl<'t> Replayed<'t> {
    pub fn of(
        transcript: &'t Transcript,
        index: usize,
        start: Situation,
        trusts_columns: bool,
    ) -> Self {
        let written = &transcript.games[index];
        let mut replayed = Self {
            game: GameRecord::new(start),
            skipped: Vec::new(),
            remarks: Vec::new(),
            began_with: start.cube(),
            has_misplaced_result: false,
            names: &transcript.names,
            written,
            number: index + 1,
            at: 0,
            given_turn: None,
        };
        let damage = replayed.enter_all().err();
        let is_damaged = damage.is_some();
        if let Some(cause) = damage {
            replayed.skip(cause, Extent::RestOfGame);
        }

        let next = transcript.games.get(index + 1);
        let ending = Ending { written, next, names: &transcript.names, trusts_columns, is_damaged };
        let concluded = ending.conclude(&mut replayed.game);
        if let Some(cause) = concluded.err() {
            let line = written.result.map_or(written.line, |result| result.line);
            let fault =
                RecordError { game: Some(index + 1), line, ..RecordError::whole_file(cause) };
            replayed.skipped.push(Skipped { fault, extent: Extent::Score });
        }
        let loser = replayed.now().outcome().map(|outcome| Whose::Seems(outcome.winner.other()));
        replayed.has_misplaced_result =
            written.result.is_some_and(|result| Some(result.winner) == loser);
        replayed
    }

    fn enter_all(&mut self) -> Result<(), Fault> {
        for (at, entry) in self.written.entries.iter().enumerate() {
            self.at = at;
            match &entry.item {
                Item::Turn(dice, play) => self.turn(*dice, play)?,
                Item::Double => self.double()?,
                // Some files note the take of a beaver, which the next roll implies.
                Item::Take if self.now().setup().redoubler.is_some() => {}
                Item::Take => self.act(Action::Take)?,
                Item::Pass => self.act(Action::Pass)?,
                Item::Edit(_) if self.now().outcome().is_some() => {}
                Item::Edit(edit) => self.edit(*edit)?,
                Item::Unreadable(cause) => return Err(cause.as_str().into()),
            }
        }
        Ok(())
    }

    fn now(&self) -> Situation {
        *self.game.now()
    }

    fn entry(&self) -> &'t Entry {
        &self.written.entries[self.at]
    }

    fn next_entry(&self) -> Option<&'t Entry> {
        self.written.entries.get(self.at + 1)
    }

    fn name(&self, seat: Seat) -> &str {
        &self.names[seat.index()]
    }

    fn here(&self, cause: impl ToString) -> RecordError {
        let Entry { move_number, line, .. } = *self.entry();
        RecordError { game: Some(self.number), move_number, line, cause: cause.to_string() }
    }

    fn skip(&mut self, cause: impl ToString, extent: Extent) {
        self.skipped.push(Skipped { fault: self.here(cause), extent });
    }

    fn act(&mut self, action: Action) -> Result<(), Fault> {
        let now = self.now();
        let actor = now.actor(action);
        now.after(action)?;
        if self.entry().whose == Whose::Sure(actor.other()) {
            let [due, given] = [actor, actor.other()].map(|seat| self.name(seat));
            return Err(
                format!("this is given as a move by {given}, but it is {due}'s turn").into()
            );
        }
        Ok(self.game.push(action)?)
    }

    /// Goes to another situation without an action.
    fn jump(&mut self, change: impl FnOnce(&mut Setup)) -> Result<(), Fault> {
        let mut setup = self.now().setup();
        change(&mut setup);
        self.game.set_up(setup.checked()?);
        Ok(())
    }

    fn give_turn(&mut self, seat: Seat, position: Position) -> Result<(), Fault> {
        self.jump(|setup| {
            setup.position = position;
            setup.on_roll = seat;
            setup.phase = Phase::ToRoll;
        })
    }

    fn do_without_opening(&mut self) -> Result<(), Fault> {
        let seat = self.given_turn.filter(|_| self.now().phase() == Phase::Opening);
        seat.map_or(Ok(()), |seat| self.give_turn(seat, self.now().rules().variant.start()))
    }

    /// A player who is on the bar against a closed board need not roll, and files leave that turn out.
    fn skip_closed_out_turn(&mut self, has_play: bool) -> Result<(), Fault> {
        let now = self.now();
        let position = now.position();
        let is_closed_out =
            position.on_roll().on(BAR) > 0 && (1..=6).all(|point| position.waiting().on(point) > 1);
        let other = now.on_roll().other();
        let is_others = has_play || self.entry().whose.seat() == Some(other);
        if now.phase() == Phase::ToRoll
            && now.setup().redoubler.is_none()
            && is_closed_out
            && is_others
        {
            self.give_turn(other, position.turned())?;
        }
        Ok(())
    }

    fn double(&mut self) -> Result<(), Fault> {
        self.skip_closed_out_turn(false)?;
        self.do_without_opening()?;
        self.act(match self.now().setup() {
            Setup { phase: Phase::Doubled, .. } => Action::Beaver,
            Setup { redoubler: Some(_), .. } => Action::Raccoon,
            _ => Action::Double,
        })
    }

    fn turn(&mut self, dice: Dice, play: &WrittenPlay) -> Result<(), Fault> {
        let has_play = !matches!(play, WrittenPlay::Text(text) if text.is_empty());
        if self.now().outcome().is_some() && !has_play {
            return Ok(());
        }
        self.skip_closed_out_turn(has_play)?;
        self.roll(dice)?;
        match play {
            WrittenPlay::Text(text) => self.play(dice, text),
            WrittenPlay::Illegal(after) => {
                let now = self.now();
                let sides = after.iter().flat_map(|after| [*after, after.turned()]);
                let mut possible = sides.filter(|after| could_follow(now.position(), after));
                let cause =
                    format!("{} makes an illegal play with {dice}", self.name(now.on_roll()));
                self.let_stand(cause, possible.next())
            }
        }
    }

    fn roll(&mut self, dice: Dice) -> Result<(), Fault> {
        match self.now().phase() {
            Phase::Opening if dice.is_double() && self.given_turn.is_some() => {
                self.do_without_opening()?;
                self.act(Action::Roll(dice))
            }
            Phase::Opening => {
                self.act(Action::Open(self.entry().whose.seat().unwrap_or(Seat::First), dice))
            }
            Phase::ToMove(earlier) => {
                Err(format!("the {earlier} before this can be played, but no play is given").into())
            }
            _ => self.act(Action::Roll(dice)),
        }
    }

    /// A roll may be left unplayed, or half played, by a player who then resigns.
    fn play(&mut self, dice: Dice, text: &str) -> Result<(), Fault> {
        let now = self.now();
        let is_last = self.next_entry().is_none();
        let is_cut_short = is_last && self.written.result.is_some();
        match now.read_play(text) {
            Ok(action) => self.act(action),
            Err(_) if text.is_empty() => {
                now.forced_play().filter(|_| !is_last).map_or(Ok(()), |forced| self.act(forced))
            }
            Err(GameError::Play(PlayError::Incomplete(_))) if is_cut_short => Ok(()),
            Err(cause) => {
                let name = self.name(now.on_roll());
                let cause = format!("{name} cannot play {text:?} with {dice}: {cause}");
                self.let_stand(cause, now.position().after_any_play(text).ok())
            }
        }
    }

    /// Goes on past an illegal play, if the position after it is known or is about to be given.
    fn let_stand(&mut self, cause: String, after: Option<Position>) -> Result<(), Fault> {
        let next = self.next_entry().map(|entry| &entry.item);
        match after {
            Some(after) => self.give_turn(self.now().on_roll().other(), after)?,
            None if matches!(next, Some(Item::Edit(Edit::Board(_)))) => {}
            None => return Err(cause.into()),
        }
        self.skip(cause, Extent::Play);
        Ok(())
    }

    fn edit(&mut self, edit: Edit) -> Result<(), Fault> {
        let now = self.now();
        match edit {
            Edit::Board(board) => self.set_board(board),
            Edit::Cube(cube) => self.jump(|setup| setup.cube = cube),
            Edit::Owner(owner) if owner == now.cube_owner() => Ok(()),
            Edit::Owner(owner) => {
                self.do_without_opening()?;
                self.jump(|setup| {
                    setup.owner = owner;
                    setup.phase = Phase::ToRoll;
                })
            }
            Edit::OnRoll => {
                let seat =
                    self.entry().whose.seat().map_or_else(|| self.only_one_who_can_play(), Ok)?;
                self.given_turn = Some(seat);
                match now.phase() {
                    Phase::Opening => Ok(()),
                    Phase::ToRoll if seat == now.on_roll() => Ok(()),
                    _ => self.give_turn(seat, seen_by(seat, &now)),
                }
            }
        }
    }

    fn set_board(&mut self, board: Board) -> Result<(), Fault> {
        let now = self.now();
        // Dice that were waiting to be played have been.
        let has_moved = matches!(now.phase(), Phase::ToMove(_));
        let seat = match self.given_turn {
            Some(seat) if now.phase() == Phase::Opening => seat,
            _ if has_moved => now.on_roll().other(),
            _ => now.on_roll(),
        };
        let position = Position::new(board[seat.index()], board[seat.other().index()])?;
        if position == seen_by(seat, &now) && !has_moved {
            return Ok(());
        }
        let follows_fault = self.at > 0
            && self.skipped.last().is_some_and(|last| {
                last.fault.move_number == self.written.entries[self.at - 1].move_number
            });
        if !self.game.history().is_empty() && !follows_fault {
            self.remarks.push(self.here("the position is set up anew"));
        }
        self.give_turn(seat, position)
    }

    /// Who is on roll in a position that has been set up, by the play that comes next.
    fn only_one_who_can_play(&self) -> Result<Seat, Fault> {
        let now = self.now();
        let Some(next) = self.next_entry().filter(|_| self.game.history().is_empty()) else {
            return Ok(now.on_roll());
        };
        let can_play = |seat| match &next.item {
            Item::Turn(dice, WrittenPlay::Text(text)) => {
                seen_by(seat, &now).read_play(*dice, text).is_ok()
            }
            _ => true,
        };
        match Seat::BOTH.map(can_play) {
            [true, true] => Err("the spacing does not show who is on roll in this position".into()),
            [false, true] => Ok(Seat::Second),
            _ => Ok(Seat::First),
        }
    }
}

fn seen_by(seat: Seat, situation: &Situation) -> Position {
    let position = *situation.position();
    if seat == situation.on_roll() { position } else { position.turned() }
}

/// Whether `after` has the opponent on roll, and none of the opponent's checkers moved but by a hit.
fn could_follow(before: &Position, after: &Position) -> bool {
    let is_kept = |point| after.on_roll().on(point) <= before.waiting().on(point);
    (0..BAR).all(is_kept)
}
