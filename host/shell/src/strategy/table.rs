//! What happens at the table: whose turn it is, what has been clicked, and what is saved.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, ensure};
use egui::Ui;
use sheshbesh_engine::strategy::{Colour, Outcome};
use sheshbesh_play::strategy::{Engine, Opponent, Record, Sitting, verdict};
use sheshbesh_play::{PlayerError, Shelf, files};

use super::dialogs::Dialog;
use super::furniture::{Cell, Furniture};
use super::view::{HOVER, Marks, View};
use super::{Seat, Seating};
use crate::Quality;
use crate::scene::{Camera, Canvas, Lens};
use crate::settings::Settings;
use crate::thinker::Thinker;
use crate::window::{Gesture, Tabletop, Wake};

/// What a person can ask for.
pub enum Command<G: Furniture> {
    Show(Dialog<G>),
    /// A game, the person's colour in it, and the opponent; none for a second person.
    Begin(Record<G>, Colour, Option<String>),
    SaveAs(PathBuf),
    Typed(String),
    StartTyping,
    Cancel,
    Undo,
    Hint,
    Resign,
    /// Looks at the board so many moves later or earlier.
    Browse(isize),
    Look(Camera),
}

enum Thought<Move> {
    Reply(Result<Move, PlayerError>),
    Hint(Option<(Move, String)>),
}

pub struct Table<G: Furniture> {
    pub(super) sitting: Sitting<G>,
    pub(super) opponents: Vec<String>,
    pub(super) dialog: Option<Dialog<G>>,
    pub(super) typing: Option<String>,
    pub(super) notice: String,
    /// How many of the moves are shown, when that is not all.
    pub(super) browsed: Option<usize>,
    /// Each move's text, and who made it.
    pub(super) moves: Vec<(Colour, String)>,
    pub(super) settings: Settings,
    settings_file: Option<PathBuf>,
    shelf: Shelf,
    seat: Seat<G>,
    opponent: Option<Arc<Mutex<Box<dyn Opponent<G>>>>>,
    adviser: Arc<Mutex<Engine<G>>>,
    thinker: Thinker<Thought<G::Move>>,
    view: View<G>,
    chosen: Vec<Cell>,
    /// Whether the opponent has failed, and is not to be asked again until something changes.
    is_stuck: bool,
}

fn locked<T: ?Sized>(shared: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<G: Furniture> Table<G> {
    pub fn new(
        Seating { folder, sitting, adviser, seat, opponents, .. }: Seating<G>,
        wake: Wake,
    ) -> Result<Self> {
        let settings_file = folder.join("settings.json");
        let settings = Settings::load(&settings_file);
        let mut table = Self {
            view: View::new(sitting.record.now(), sitting.person()),
            dialog: settings.as_ref().err().map(|trouble| Dialog::Trouble(format!("{trouble:#}"))),
            settings_file: settings.is_ok().then_some(settings_file),
            settings: settings.unwrap_or_default(),
            opponent: sitting
                .opponent()
                .map(|(_, name)| seat(name))
                .transpose()?
                .map(|seated| Arc::new(Mutex::new(seated))),
            adviser: Arc::new(Mutex::new(adviser)),
            shelf: Sitting::<G>::shelf(&folder),
            thinker: Thinker::new(wake),
            sitting,
            opponents,
            seat,
            typing: None,
            notice: String::new(),
            browsed: None,
            moves: Vec::new(),
            chosen: Vec::new(),
            is_stuck: false,
        };
        table.refresh();
        Ok(table)
    }

    pub(super) fn doing(&self) -> Option<&'static str> {
        self.thinker.doing()
    }

    pub(super) fn save_settings(&self) -> Result<()> {
        self.settings_file.iter().try_for_each(|file| self.settings.save(file))
    }

    fn may_move(&self) -> bool {
        self.sitting.record.outcome().is_none()
            && !self.sitting.is_opponents_turn()
            && self.browsed.is_none()
    }

    /// Brings the list of moves and the marks into line with the game, and forgets what was asked.
    fn refresh(&mut self) {
        let record = &self.sitting.record;
        self.moves = record
            .history()
            .map(|(board, made)| (board.to_move(), board.write_move(made)))
            .collect();
        let shown: Vec<_> = record.history().take(self.browsed.unwrap_or(usize::MAX)).collect();
        let last_mover = shown.last().map(|(board, _)| board.to_move());
        let last_turn =
            shown.iter().rev().take_while(|(board, _)| Some(board.to_move()) == last_mover);
        let last = last_turn.flat_map(|(board, made)| board.clicks(*made)).collect();
        (self.view.marks, self.chosen) = (Marks { last, ..Marks::default() }, Vec::new());
        (self.notice, self.is_stuck) = (String::new(), false);
        self.thinker.forget();
        self.offer();
    }

    /// The legal moves that begin with the cells chosen so far, each with all of its cells.
    fn candidates(&self) -> Vec<(G::Move, Vec<Cell>)> {
        let board = self.sitting.record.now();
        let moves = board
            .moves()
            .into_iter()
            .filter(|_| self.may_move())
            .map(|legal| (legal, board.clicks(legal)));
        moves.filter(|(_, cells)| cells.starts_with(&self.chosen)).collect()
    }

    fn offer(&mut self) {
        let (candidates, board, next) =
            (self.candidates(), self.sitting.record.now(), self.chosen.len());
        let marks = &mut self.view.marks;
        marks.arrows = candidates
            .iter()
            .filter_map(|(legal, _)| board.arrow(&self.view.grid, *legal))
            .collect();
        // Where there is a choice of a few pieces only, as when a capture is due, they are shown.
        marks.targets =
            candidates.iter().filter_map(|(_, cells)| cells.get(next).copied()).collect();
        if next == 0 && (candidates.len() > 4 || !marks.arrows.is_empty()) {
            marks.targets.clear();
        }
        marks.chosen.clone_from(&self.chosen);
    }

    /// A cell may be a move's next, or its last if that leaves no doubt; or it may start afresh.
    fn click(&mut self, cell: Cell, may_start: bool) -> Result<()> {
        let (candidates, next) = (self.candidates(), self.chosen.len());
        let only = |fits: &dyn Fn(&[Cell]) -> bool| {
            let mut fitting = candidates.iter().filter(|(_, cells)| fits(cells));
            fitting.next().filter(|_| fitting.next().is_none()).map(|(legal, _)| *legal)
        };
        let leads_on = candidates.iter().any(|(_, cells)| cells.get(next) == Some(&cell));
        let whole = only(&|cells| cells[next.min(cells.len())..] == [cell]);
        let by_its_end = only(&|cells| cells.last() == Some(&cell)).filter(|_| !leads_on);
        if let Some(legal) = whole.or(by_its_end) {
            return self.make(legal);
        } else if leads_on {
            self.chosen.push(cell);
        } else if may_start && next > 0 {
            let was_chosen = std::mem::take(&mut self.chosen) == [cell];
            self.chosen.extend(
                (!was_chosen && self.candidates().iter().any(|(_, cells)| cells[0] == cell))
                    .then_some(cell),
            );
        }
        self.offer();
        Ok(())
    }

    fn make(&mut self, legal: G::Move) -> Result<()> {
        let before = self.sitting.record.now().clone();
        self.sitting.record.push(legal)?;
        self.view.act(&before, legal);
        self.moved()
    }

    fn moved(&mut self) -> Result<()> {
        self.refresh();
        self.sitting.save()?;
        let listener = self.opponent.as_ref().filter(|_| self.sitting.record.outcome().is_some());
        Ok(listener.map_or(Ok(()), |opponent| locked(opponent).game_over(&self.sitting.record))?)
    }

    fn jump(&mut self, browsed: Option<usize>) {
        let mut shown = self.sitting.record.clone();
        self.browsed = browsed.filter(|&moves| moves < shown.moves().len());
        shown.truncate(self.browsed.unwrap_or(usize::MAX));
        self.view.settle(shown.now());
        self.refresh();
    }

    fn obey(&mut self, command: Command<G>) -> Result<()> {
        match command {
            Command::Show(dialog) => self.dialog = Some(dialog),
            Command::Begin(record, person, opponent) => {
                self.begin(record, person, opponent.as_deref())?
            }
            Command::SaveAs(file) => self.save_as(&file)?,
            Command::Typed(text) if self.may_move() => {
                match self.sitting.record.now().read_move(&text) {
                    Ok(legal) => self.make(legal)?,
                    Err(fault) => self.notice = format!("{fault}."),
                }
            }
            Command::StartTyping => self.typing = Some(String::new()),
            Command::Cancel => (self.typing = None, self.jump(None)).1,
            Command::Undo if self.sitting.undo() => (self.jump(None), self.sitting.save()?).1,
            Command::Hint if self.may_move() => {
                let (adviser, board) = (self.adviser.clone(), self.sitting.record.now().clone());
                self.thinker.start("Looking for the best move…", move || {
                    let words =
                        |best, score| format!("{} {}.", board.write_move(best), verdict(score));
                    Thought::Hint(
                        locked(&adviser)
                            .analyse(&board)
                            .map(|thought| (thought.best, words(thought.best, thought.score))),
                    )
                });
            }
            Command::Resign if self.sitting.record.outcome().is_none() => {
                self.sitting.record.declare(Outcome::Won(self.sitting.person().other()));
                self.moved()?;
            }
            Command::Browse(by) => {
                self.jump(Some(self.browsed.unwrap_or(self.moves.len()).saturating_add_signed(by)))
            }
            _ => {}
        }
        Ok(())
    }

    fn begin(&mut self, record: Record<G>, person: Colour, opponent: Option<&str>) -> Result<()> {
        self.opponent =
            opponent.map(&self.seat).transpose()?.map(|seated| Arc::new(Mutex::new(seated)));
        let (name, file) = (
            &self.sitting.record.names[self.sitting.person().index()],
            self.shelf.free_file(G::EXTENSION),
        );
        // A game from a file keeps its players.
        let is_named = opponent.is_none() && record.names.iter().any(|name| !name.is_empty());
        self.sitting = if is_named {
            Sitting { record, file }
        } else {
            Sitting::new(record, (person, name), opponent, file)
        };
        self.view = View::new(self.sitting.record.now(), person);
        self.jump(None);
        Ok(())
    }

    fn save_as(&mut self, file: &Path) -> Result<()> {
        let file = if file.extension().is_some() {
            file.to_owned()
        } else {
            file.with_extension(G::EXTENSION)
        };
        ensure!(!file.exists(), "{} exists already: choose another name.", file.display());
        files::save(&file, G::write_game(&self.sitting.record).as_bytes())?;
        self.notice = format!("Saved {}.", file.display());
        Ok(())
    }

    /// Takes in what has been thought, or asks the opponent. It says whether anything has changed.
    fn step(&mut self) -> Result<bool> {
        match (self.thinker.take(), self.opponent.clone()) {
            (Some(Thought::Reply(reply)), _) => {
                self.is_stuck = true;
                self.make(reply?)?;
            }
            (Some(Thought::Hint(Some((best, words)))), _) => {
                (self.view.marks.best, self.notice) =
                    (self.sitting.record.now().clicks(best), words);
            }
            (_, Some(opponent))
                if self.sitting.is_opponents_turn()
                    && self.browsed.is_none()
                    && !self.is_stuck
                    && self.doing().is_none() =>
            {
                let game = self.sitting.record.clone();
                self.thinker.start("Thinking…", move || {
                    Thought::Reply(locked(&opponent).choose(&game).map(|choice| choice.chosen))
                });
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn report(&mut self, result: Result<()>) {
        if let Err(trouble) = result {
            self.dialog = Some(Dialog::Trouble(format!("{trouble:#}")));
        }
    }
}

impl<G: Furniture> Tabletop for Table<G> {
    fn panels(&mut self, ui: &mut Ui) -> Option<Camera> {
        let mut view = None;
        for command in super::panels::show(self, ui) {
            if let Command::Look(camera) = command {
                view = Some(camera);
            }
            let done = self.obey(command);
            self.report(done);
            ui.ctx().request_repaint();
        }
        view
    }

    fn is_ready(&self) -> bool {
        !self.sitting.is_opponents_turn() && self.view.is_idle() && self.doing().is_none()
    }

    fn is_covered(&self) -> bool {
        self.dialog.is_some()
    }

    fn gesture(&mut self, gesture: Gesture, lens: &Lens) {
        let (Gesture::Hover(pixel) | Gesture::Press(pixel) | Gesture::Release(pixel)) = gesture
        else {
            return self.view.guided = None;
        };
        self.view.guided = Some((self.sitting.person(), lens.point_at(pixel, HOVER).truncate()));
        let cell = self
            .view
            .grid
            .cell_at(lens.point_at(pixel, 0.4 * G::size(&self.view.grid).y).truncate());
        let done = match (gesture, cell.filter(|_| self.view.is_idle())) {
            (Gesture::Press(_), Some(cell)) => self.click(cell, true),
            // The end of a drag counts as a second click.
            (Gesture::Release(_), Some(cell))
                if self.chosen.last().is_some_and(|&last| last != cell) =>
            {
                self.click(cell, false)
            }
            _ => Ok(()),
        };
        self.report(done);
    }

    fn advance(&mut self, seconds: f32, camera: &Camera) -> bool {
        let (was_idle, guided) = (self.view.is_idle(), self.view.guided);
        self.view.guided = guided.filter(|_| self.may_move() && self.dialog.is_none());
        let moving = self.view.advance(self.settings.speed.apply(seconds), camera);
        self.view.guided = guided;
        if !self.view.is_idle() || self.dialog.is_some() {
            return moving;
        } else if !was_idle {
            self.view.settle(self.sitting.record.now());
        }
        let changed = self.step();
        let moving = moving || !matches!(changed, Ok(false));
        self.report(changed.map(drop));
        moving
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.view.draw(canvas);
    }

    fn quality(&self) -> Quality {
        self.settings.quality
    }

    fn drawn_by(&mut self, _: &str) {}
}
