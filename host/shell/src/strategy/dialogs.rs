//! Questions that have to be answered before play goes on.

use egui::{Grid, Key, ScrollArea, Ui};
use sheshbesh_engine::strategy::Colour;
use sheshbesh_play::strategy::{NotationError, Record, Sitting};

use super::furniture::Furniture;
use super::table::{Command, Table};
use crate::Quality;
use crate::file_picker::FilePicker;
use crate::settings::Speed;

const HELP: [(&str, &str); 6] = [
    (
        "Move",
        "Click a piece and then where it goes, or drag it; or just click where, if that is clear",
    ),
    ("Move by keys", "M, and then type each move"),
    ("Go through the game", "Left and Right, and Esc to come back"),
    ("Turn the board", "Drag with the right button, or Shift and the arrows"),
    ("Zoom", "The wheel, or + and -"),
    ("Home view, from above", "Home, V"),
];

pub enum Dialog<G: Furniture> {
    NewGame {
        start: G,
        goes_first: bool,
        opponent: Option<String>,
    },
    /// A picker looks at the disk, so it is made only once the dialog is shown.
    Open(Option<FilePicker>),
    Games(Vec<Result<Record<G>, NotationError>>),
    Save(Option<FilePicker>),
    Resign,
    Settings,
    Help,
    Trouble(String),
}

/// The button that ends a dialog, which Enter presses as well.
fn confirm(ui: &mut Ui, words: &str) -> bool {
    ui.add_space(8.0);
    ui.button(words).clicked()
        || ui.memory(|memory| memory.focused().is_none())
            && ui.input(|input| input.key_pressed(Key::Enter))
}

fn choose<T: PartialEq>(
    ui: &mut Ui,
    heading: &str,
    value: &mut T,
    choices: impl IntoIterator<Item = (T, String)>,
) {
    ui.weak(heading);
    ui.horizontal_wrapped(|ui| {
        choices
            .into_iter()
            .for_each(|(choice, words)| _ = ui.selectable_value(value, choice, words))
    });
}

impl<G: Furniture> Dialog<G> {
    /// Offers the terms of the present game again.
    pub fn new_game(table: &Table<G>) -> Self {
        let (record, opponent) = (&table.sitting.record, table.sitting.opponent());
        let start = G::variants()
            .into_iter()
            .map(|(_, start)| start)
            .find(|start| start == record.start())
            .unwrap_or_default();
        let goes_first = opponent.is_none_or(|(colour, _)| colour != start.to_move());
        Self::NewGame { start, goes_first, opponent: opponent.map(|(_, name)| name.into()) }
    }

    /// Returns whether it is done.
    pub fn show(
        &mut self,
        table: &mut Table<G>,
        ui: &mut Ui,
        commands: &mut Vec<Command<G>>,
    ) -> bool {
        let asked = commands.len();
        match self {
            Self::NewGame { start, goes_first, opponent } => {
                ui.heading("New game");
                let present = table
                    .sitting
                    .opponent()
                    .map(|(_, name)| name.to_owned())
                    .filter(|name| !table.opponents.contains(name));
                let names = table
                    .opponents
                    .iter()
                    .cloned()
                    .chain(present)
                    .map(|name| (Some(name.clone()), name));
                choose(ui, "Opponent", opponent, names.chain([(None, "another person".into())]));
                choose(
                    ui,
                    "You move",
                    goes_first,
                    [(true, "first".into()), (false, "second".into())],
                );
                if !G::variants().is_empty() {
                    choose(
                        ui,
                        "Rules",
                        start,
                        G::variants().into_iter().map(|(name, start)| (start, name.into())),
                    );
                }
                let person = if *goes_first { start.to_move() } else { start.to_move().other() };
                commands.extend(
                    confirm(ui, "Start").then(|| {
                        Command::Begin(Record::new(start.clone()), person, opponent.clone())
                    }),
                );
            }
            Self::Open(picker) => {
                ui.heading("Open a game");
                let file = picker
                    .get_or_insert_with(|| FilePicker::new("", &[G::EXTENSION]))
                    .show(ui, "Open");
                commands.extend(file.map(|file| match Sitting::<G>::games_in(&file).as_deref() {
                    Ok([Ok(only)]) => resume(table, only),
                    Ok(games) => Command::Show(Self::Games(games.to_vec())),
                    Err(trouble) => Command::Show(Self::Trouble(trouble.to_string())),
                }));
            }
            Self::Games(games) => {
                ui.heading("Choose a game");
                let list = ScrollArea::both().max_height(280.0).auto_shrink(false);
                list.show_rows(ui, ui.spacing().interact_size.y, games.len(), |ui, rows| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                    for (number, game) in (rows.start + 1..).zip(&games[rows]) {
                        let words = |game: &Record<G>| {
                            format!("{number}. {}. {}", game.names.join(" – "), game.status())
                        };
                        let row = egui::Button::selectable(
                            false,
                            game.as_ref().map_or_else(ToString::to_string, words),
                        );
                        if let (true, Ok(game)) =
                            (ui.add_enabled(game.is_ok(), row).clicked(), game)
                        {
                            commands.push(resume(table, game));
                        }
                    }
                });
            }
            Self::Save(picker) => {
                ui.heading("Save the game");
                let picker = picker.get_or_insert_with(|| {
                    FilePicker::new(&format!("game.{}", G::EXTENSION), &[G::EXTENSION])
                });
                commands.extend(picker.show(ui, "Save").map(Command::SaveAs));
            }
            Self::Resign => {
                ui.heading("Resign this game?");
                commands.extend(confirm(ui, "Resign").then_some(Command::Resign));
            }
            Self::Settings => {
                ui.heading("Settings");
                let before = table.settings.clone();
                let speeds = [Speed::Slow, Speed::Normal, Speed::Fast, Speed::Instant];
                choose(
                    ui,
                    "Animation",
                    &mut table.settings.speed,
                    speeds.map(|speed| (speed, format!("{speed:?}"))),
                );
                choose(
                    ui,
                    "Picture",
                    &mut table.settings.quality,
                    [(Quality::High, "Fine".into()), (Quality::Low, "Quick".into())],
                );
                let failed =
                    (before != table.settings).then(|| table.save_settings().err()).flatten();
                commands.extend(
                    failed.map(|trouble| Command::Show(Self::Trouble(format!("{trouble:#}")))),
                );
                return confirm(ui, "Close");
            }
            Self::Help => {
                ui.heading("Pointer and keys");
                Grid::new("help").num_columns(2).show(ui, |ui| {
                    for (what, how) in HELP {
                        ui.weak(what);
                        ui.add(egui::Label::new(how).wrap());
                        ui.end_row();
                    }
                });
                return confirm(ui, "Close");
            }
            Self::Trouble(words) => {
                ui.label(words.as_str());
                return confirm(ui, "Close");
            }
        }
        commands.len() > asked
    }
}

/// Goes on with a game against its own opponent if that is one on offer, and else against the first.
fn resume<G: Furniture>(table: &Table<G>, game: &Record<G>) -> Command<G> {
    let saved = Sitting { record: game.clone(), file: Default::default() };
    let known = |(_, name): (Colour, &str)| {
        table.opponents.iter().find(|known| *known == name).or(table.opponents.first()).cloned()
    };
    let opponent = saved.opponent().and_then(known);
    Command::Begin(
        game.clone(),
        if opponent.is_some() { saved.person() } else { game.start().to_move() },
        opponent,
    )
}
