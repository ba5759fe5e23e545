//! Everything around the board: the menus, the buttons, and the panel of the pupils.

use egui::{Key, ScrollArea, Ui};
use sheshbesh_play::internal::workshop::{Activity, Pupil, Workshop};

use super::command::{Command, Question, WorkCommand};
use super::{chart, labels};
use crate::controls::bars::{self, Menus};
use crate::controls::keys::{Offer, Shortcut, ctrl_offer, offer};
use crate::controls::sheet::{self, ACCENT, BODY, DETAIL, FAINT, GOOD, INK, Ink, Line, RULE};
use crate::window::{Guest, Request};
use crate::words::{say, t};

const WIDEST: f32 = 360.0;
const ROW: f32 = 24.0;

/// All that the panels may read.
pub struct Glance<'a> {
    pub workshop: &'a Workshop,
    /// Whose board is on the table.
    pub game: &'static str,
    pub is_showing: bool,
    /// The last thing that was done.
    pub notice: &'a str,
}

/// Lays them out, and returns what the person has asked for.
pub fn show(ui: &mut Ui, glance: &Glance, has_keys: bool) -> Vec<Command> {
    let offers = || buttons(glance).into_iter().chain(menus(glance).into_offers());
    let events = ui.input(|input| input.events.clone());
    let pressed = events.iter().filter(|_| has_keys).filter_map(Shortcut::of);
    let mut commands = Vec::from_iter(pressed.filter_map(|key| key.find(offers())));
    let title = |line: Line| line.right(-8.0, t("workshop"), Ink(17.0, ACCENT));
    commands.extend(bars::top(ui, None, menus(glance), title));
    bars::bottom(ui, status(glance), |ui| commands.extend(bars::buttons(ui, buttons(glance))));
    let width = WIDEST.min(0.55 * ui.available_width());
    let tall = (0.45 * ui.available_height()).max(150.0);
    bars::side(ui, width, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            match glance.workshop.chosen() {
                Some(pupil) => show_pupil(ui, pupil, tall),
                None => _ = ui.label(t("about-the-workshop")),
            }
            commands.extend(show_list(ui, glance.workshop));
        });
    });
    commands
}

fn show_pupil(ui: &mut Ui, pupil: &Pupil, tall: f32) {
    let line = Line::add(ui, 26.0);
    line.left([0.0, -84.0], &pupil.name(), Ink(20.0, INK));
    line.right(
        -1.0,
        labels::activity(pupil),
        Ink(13.0, if pupil.is_busy() { GOOD } else { FAINT }),
    );
    let standing = pupil.standing.unwrap_or_default();
    sheet::progress_bar(ui, 8.0, standing.done as f32);
    let line = Line::add(ui, 14.0);
    let time = labels::duration(standing.seconds);
    let end = line.left(
        [0.0, -1.0],
        &say!("games-in-a-time", games = labels::count(standing.games as f64), time = time),
        DETAIL,
    );
    if (1e-9..1.0).contains(&standing.done) {
        let left = labels::duration(standing.seconds * (1.0 / standing.done - 1.0));
        line.right_within([end + 8.0, -1.0], &say!("time-left", time = left), DETAIL);
    }
    match &pupil.curve {
        Some(curve) => {
            chart::show(ui, curve, tall);
            ui.label(labels::standard(curve).unwrap_or_default());
        }
        None if pupil.activity() == Activity::Resting => {}
        None => Line::add(ui, tall).centre(t("measuring-its-strength"), DETAIL),
    }
}

fn show_list(ui: &mut Ui, workshop: &Workshop) -> Vec<Command> {
    let mut commands = Vec::new();
    ui.add_space(6.0);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (place, pupil) in workshop.pupils().iter().enumerate() {
            let (line, response) = sheet::row(ui, ROW, workshop.place() == Some(place));
            line.left([20.0, -104.0], &pupil.name(), BODY);
            line.right(-6.0, bars::game_name(pupil.school.game()), DETAIL);
            line.chip(9.0, if pupil.is_busy() { GOOD } else { RULE });
            commands
                .extend(response.clicked().then_some(Command::Work(WorkCommand::Choose(place))));
        }
    });
    ui.horizontal_wrapped(|ui| commands.extend(bars::buttons(ui, [new_pupil()])));
    commands
}

fn new_pupil() -> Offer<Command> {
    ctrl_offer(t("ask-new-pupil"), Key::N, Command::Ask(Question::NewPupil))
}

fn menus(glance: &Glance) -> Menus<Command> {
    let pupil = glance.workshop.chosen();
    let show = if glance.is_showing { t("stop-showing-its-games") } else { t("show-its-games") };
    let mut study = buttons(glance);
    study.reverse();
    Menus {
        game: vec![
            new_pupil(),
            ctrl_offer(t("ask-open-a-run"), Key::O, Command::Ask(Question::Open)),
            offer(t("ask-remove-pupil"), Key::Delete, Command::Ask(Question::Remove))
                .when(pupil.is_some_and(|pupil| !pupil.is_busy())),
            offer(t("back-to-the-game"), Key::B, Command::Window(Request::Switch(glance.game))),
        ],
        study,
        table: vec![
            offer(show, Key::G, Command::ToggleShow),
            offer(t("ask-settings"), Key::S, Command::Ask(Question::Settings)),
            offer(t("how-does-it-learn"), Key::F1, Command::Ask(Question::Help)),
        ],
        window: Command::Window,
    }
}

/// From the end of the bar.
fn buttons(glance: &Glance) -> Vec<Offer<Command>> {
    let Some(pupil) = glance.workshop.chosen() else { return Vec::new() };
    let teach = |words| offer(words, Key::L, Command::Work(WorkCommand::Teach));
    let lesson = match pupil.activity() {
        _ if pupil.is_busy() => offer(t("pause"), Key::L, Command::Work(WorkCommand::Pause))
            .when(pupil.activity() == Activity::Learning),
        _ if pupil.has_finished() => teach(t("teach-it-more")),
        _ => teach(t("go-on")).when(pupil.standing.is_some()),
    };
    let play = Request::Play(pupil.school.game(), Guest::Pupil(pupil.file.clone()));
    let with_weights = [
        offer(t("ask-round-it"), Key::R, Command::Ask(Question::Round)),
        offer(t("ask-measure"), Key::M, Command::Ask(Question::Measure)),
        offer(t("play-it"), Key::P, Command::Window(play)),
    ];
    let with_weights = with_weights.map(|offer| offer.when(pupil.weights.is_some()));
    with_weights.into_iter().chain([lesson]).collect()
}

fn status(glance: &Glance) -> String {
    let playing =
        glance.workshop.chosen().filter(|pupil| pupil.weights.is_some() && glance.is_showing);
    match playing {
        Some(pupil) if glance.notice.is_empty() => say!("is-playing-itself", name = pupil.name()),
        _ => glance.notice.into(),
    }
}
