//! What happens at the table: whose turn it is, and what is thought and saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use egui::Ui;
use parking_lot::Mutex;
use sheshbesh_engine::strategy::{Colour, Outcome};
use sheshbesh_play::PlayerError;
use sheshbesh_play::strategy::{Engine, Network, Player, Record, Sitting, verdict};

use super::dialogs::Dialog;
use super::furniture::{Cell, Furniture};
use super::view::{Marks, View};
use super::{Hire, Launch};
use crate::Quality;
use crate::controls::dialog::unsaved;
use crate::scene::{Camera, Canvas, Lens};
use crate::settings::Settings;
use crate::thinker::Thinker;
use crate::window::{Gesture, Tabletop, Wake};

/// What a person can ask for.
pub enum Command<G: Furniture> {
    Show(Dialog<G>),
    /// A game, the person's colour in it, and the opponent; none for a second person.
    Start(Record<G>, Colour, Option<String>),
    SaveAs(PathBuf),
    LoadWeights(PathBuf),
    Change(Settings),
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

/// The opponent, whom the thinking thread shares; none if a second person plays.
type Seated<G> = Option<Arc<Mutex<Box<dyn Player<G>>>>>;

fn seat<G: Furniture>(
    hire: &Hire<G>,
    name: Option<&str>,
    network: &Network<G>,
) -> Result<Seated<G>> {
    name.map(|name| Ok(Arc::new(Mutex::new(hire(name, network)?)))).transpose()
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
    pub(super) renderer: String,
    /// For settings and saved games.
    pub(super) folder: PathBuf,
    /// The person's, for a new game.
    name: String,
    hire: Hire<G>,
    network: Network<G>,
    load: fn(&Path) -> Result<Network<G>>,
    opponent: Seated<G>,
    adviser: Arc<Mutex<Engine<G>>>,
    thinker: Thinker<Thought<G::Move>>,
    pub(super) view: View<G>,
    pub(super) chosen: Vec<Cell>,
    /// Whether the opponent has failed, and is not to be asked again until something changes.
    is_stuck: bool,
    /// Whether the last save failed, which the player is told only once.
    is_unsaved: bool,
}

impl<G: Furniture> Table<G> {
    pub fn new(launch: Launch<G>, wake: Wake) -> Result<Self> {
        let Launch { folder, sitting, adviser, hire, network, load, mut opponents, .. } = launch;
        let (settings, present) =
            (Settings::load(&folder), sitting.opponent().map(|(_, name)| name));
        opponents.extend(present.map(String::from).filter(|name| !opponents.contains(name)));
        let own_name = present.map(|_| sitting.record.names[sitting.person().index()].clone());
        let mut table = Self {
            view: View::new(sitting.record.now(), sitting.person()),
            dialog: settings.as_ref().err().map(|fault| Dialog::Trouble(format!("{fault:#}."))),
            settings: settings.unwrap_or_default(),
            opponent: seat(&hire, present, &network)?,
            adviser: Arc::new(Mutex::new(adviser)),
            thinker: Thinker::new(wake),
            name: own_name.unwrap_or("Player".into()),
            folder,
            sitting,
            opponents,
            hire,
            network,
            load,
            typing: None,
            notice: String::new(),
            renderer: String::new(),
            browsed: None,
            moves: Vec::new(),
            chosen: Vec::new(),
            is_stuck: false,
            is_unsaved: false,
        };
        table.refresh();
        table.save();
        Ok(table)
    }

    pub(super) fn doing(&self) -> Option<&'static str> {
        self.thinker.doing()
    }

    pub(super) fn may_move(&self) -> bool {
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

    pub(super) fn make(&mut self, legal: G::Move) -> Result<()> {
        let before = self.sitting.record.now().clone();
        self.sitting.record.push(legal)?;
        self.view.act(&before, legal);
        self.moved()
    }

    /// A move, or all the moves of a turn.
    fn make_typed(&mut self, text: &str) -> Result<()> {
        let (mut trial, known) = (self.sitting.record.clone(), self.moves.len());
        match self.may_move().then(|| trial.push_turn(text)) {
            None => self.notice = "It is not your move.".into(),
            Some(Err(fault)) => self.notice = format!("Sorry, {fault}."),
            Some(Ok(())) => trial.moves()[known..].iter().try_for_each(|&made| self.make(made))?,
        }
        Ok(())
    }

    fn moved(&mut self) -> Result<()> {
        self.refresh();
        self.save();
        let game = self.sitting.record.clone();
        let Some(opponent) = self.opponent.clone().filter(|_| game.outcome().is_some()) else {
            return Ok(());
        };
        // After a resignation it may still be thinking, and the window must not wait for that.
        if opponent.is_locked() {
            std::thread::spawn(move || opponent.lock().game_over(&game));
            return Ok(());
        }
        Ok(opponent.lock().game_over(&game)?)
    }

    fn save(&mut self) {
        if let Some(words) = unsaved(self.sitting.save(), &mut self.is_unsaved) {
            self.dialog = Some(Dialog::Trouble(words));
        }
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
            Command::Start(record, person, opponent) => {
                self.start(record, person, opponent.as_deref())?
            }
            Command::SaveAs(file) => self.save_as(&file)?,
            Command::LoadWeights(file) => self.load_weights(&file)?,
            Command::Typed(text) => self.make_typed(&text)?,
            Command::Change(settings) => {
                std::mem::replace(&mut self.settings, settings)
                    .remember(&self.settings, &self.folder)?;
            }
            Command::StartTyping => self.typing = Some(String::new()),
            Command::Cancel => (self.typing = None, self.jump(None)).1,
            Command::Undo if self.sitting.undo() => {
                self.jump(None);
                self.save();
            }
            Command::Undo => self.notice = "There is nothing to take back.".into(),
            Command::Hint if self.may_move() => {
                let (adviser, board) = (self.adviser.clone(), self.sitting.record.now().clone());
                self.thinker.start_with("Looking for the best move…", adviser, move |adviser| {
                    let words =
                        |best, score| format!("{} {}.", board.write_move(best), verdict(score));
                    Thought::Hint(
                        adviser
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

    /// Begins another game. The one that is left stays on the shelf, if anything happened in it.
    fn start(&mut self, record: Record<G>, person: Colour, opponent: Option<&str>) -> Result<()> {
        self.opponent = seat(&self.hire, opponent, &self.network)?;
        let (shelf, is_blank) = (Sitting::<G>::shelf(&self.folder), self.moves.is_empty());
        let spare = Some(self.sitting.file.clone()).filter(|file| is_blank && shelf.holds(file));
        let file = spare.unwrap_or_else(|| shelf.free_file(G::EXTENSION));
        // A game from a file keeps its players.
        let named = Some(record.names[person.index()].clone()).filter(|name| !name.is_empty());
        self.sitting = match (&named, opponent) {
            (Some(_), None) => Sitting { record, file },
            _ => {
                Sitting::new(record, (person, named.as_ref().unwrap_or(&self.name)), opponent, file)
            }
        };
        self.view = View::new(self.sitting.record.now(), person);
        self.jump(None);
        self.save();
        Ok(())
    }

    fn save_as(&mut self, file: &Path) -> Result<()> {
        self.sitting.file.or_another(file)?.save(G::write_game(&self.sitting.record))?;
        self.notice = format!("Wrote {}", file.display());
        Ok(())
    }

    fn load_weights(&mut self, file: &Path) -> Result<()> {
        let (network, name) = ((self.load)(file)?, self.sitting.opponent().map(|(_, name)| name));
        (self.opponent, self.network) = (seat(&self.hire, name, &network)?, network);
        self.refresh();
        self.notice = "The levels now play with this network.".into();
        Ok(())
    }

    /// Takes in what has been thought, or asks the opponent. It says whether anything has changed.
    fn step(&mut self) -> Result<bool> {
        match (self.thinker.take(), self.opponent.clone()) {
            (Some(Thought::Reply(reply)), _) => {
                (self.is_stuck, self.notice) = (true, "Esc asks the opponent again.".into());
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
                self.thinker.start_with("Thinking…", opponent, move |opponent| {
                    Thought::Reply(opponent.choose(&game).map(|choice| choice.chosen))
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
    const GAME: &str = G::NAME;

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
        let done = self.follow(gesture, lens);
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

    fn drawn_by(&mut self, description: &str) {
        self.renderer = description.into();
    }
}
