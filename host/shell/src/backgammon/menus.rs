//! What the menus, the buttons and the keys offer.

use egui::{Event, Key};
use sheshbesh_play::backgammon::formats::{read_position, xgid};
use sheshbesh_play::backgammon::game::Action;
use sheshbesh_play::internal::backgammon::Prompt;
use sheshbesh_play::internal::desk::Room;

use super::command::{Command, FileFor, GameCommand, Question, Use};
use super::errands::Errand;
use super::glance::Glance;
use super::study::{Pointing, offers};
use crate::controls::bars::Menus;
use crate::controls::keys::{Offer, Shortcut, ctrl_offer, offer};
use crate::words::t;

/// Far longer than any ID.
const LONGEST_PASTE: usize = 200;

pub fn menus(glance: &Glance) -> Menus<Command> {
    let file = |purpose| Command::Ask(Question::File(purpose));
    let controller = glance.controller;
    let room = glance.desk.room_on_board();
    let is_in_game = room.is_none();
    let is_deciding = glance.is_deciding();
    let has_position = glance.shown().is_some();
    let may_ask =
        is_in_game && is_deciding || has_position && matches!(room, Some(Room::Editor(_)));
    let on_board = |words, key, what| offer(words, key, Command::Use(what)).when(has_position);
    let mut study = vec![
        hint().when(may_ask),
        offer(t("roll-out"), Key::L, Command::Use(Use::Rollout))
            .when(may_ask || glance.desk.inquiry().is_some()),
        offer(t("review-this-match"), Key::A, Command::Analyze)
            .when(controller.session().record().actions() > 1),
        on_board(t("set-up-a-position"), Key::E, Use::Edit),
        offer(t("ask-position-from-id"), Key::I, Command::Ask(Question::Position(String::new()))),
        ctrl_offer(t("copy-the-xgid"), Key::C, Command::Use(Use::CopyXgid)).when(has_position),
        on_board(t("copy-the-gnubg-id"), Key::G, Use::CopyGnubgId),
        ctrl_offer(t("copy-as-a-picture"), Key::I, Command::Use(Use::CopyPicture))
            .when(has_position),
        ctrl_offer(t("save-as-a-picture"), Key::U, file(FileFor::Picture)).when(has_position),
        ctrl_offer(t("ask-your-progress"), Key::P, Command::Errand(Errand::Progress)),
        offer(t("practise-your-mistakes"), Key::Q, Command::Errand(Errand::Practice)),
        ctrl_offer(t("add-matches-to-your-history"), Key::H, file(FileFor::History)),
    ];
    study.extend(glance.desk.room().into_iter().flat_map(offers::menu));
    Menus {
        game: vec![
            ctrl_offer(t("ask-new-game"), Key::N, Command::Ask(Question::NewGame)),
            ctrl_offer(t("ask-open"), Key::O, file(FileFor::Opening)),
            ctrl_offer(t("ask-earlier-games"), Key::E, Command::Errand(Errand::ListGames)),
            ctrl_offer(t("save-as"), Key::S, file(FileFor::Saving)),
            undo().when(is_in_game && controller.may_undo()),
            offer(t("retype-the-real-dice"), Key::X, Command::Game(GameCommand::Retype))
                .when(is_in_game && controller.has_real_dice()),
            offer(t("type-a-move"), Key::M, Command::StartTyping).when(glance.draft.is_some()),
            offer(t("ask-resign"), Key::R, Command::Ask(Question::Resign))
                .when(is_in_game && controller.now().outcome().is_none()),
            offer(t("check-the-dice"), Key::C, Command::Ask(Question::Dice))
                .when(!controller.has_real_dice()),
            offer(t("the-rules"), Key::F2, Command::Ask(Question::Rules)),
        ],
        study,
        table: vec![
            offer(t("ask-settings"), Key::S, Command::Ask(Question::Settings)),
            offer(t("load-weights"), Key::W, file(FileFor::Weights)),
            offer(t("pointer-and-keys"), Key::F1, Command::Ask(Question::Help)),
            offer(t("about"), Key::F3, Command::Ask(Question::About)),
        ],
        window: Command::Window,
    }
}

fn hint() -> Offer<Command> {
    offer(t("hint"), Key::H, Command::Use(Use::Hint))
}

fn undo() -> Offer<Command> {
    offer(t("undo"), Key::U, Command::Game(GameCommand::Undo))
}

/// What can be done now, from right to left.
pub fn buttons(glance: &Glance) -> Vec<Offer<Command>> {
    if glance.desk.analysed().is_some() {
        return vec![offer(t("stop"), Key::Escape, Command::Cancel)];
    }
    let mut buttons = glance.desk.room().map(offers::bar).unwrap_or_default();
    buttons.extend(for_turn(glance));
    buttons.extend((glance.is_deciding() && glance.desk.room_on_board().is_none()).then(hint));
    buttons
        .extend(glance.adding.map(|_| ctrl_offer(t("stop-adding"), Key::K, Command::StopAdding)));
    buttons
}

/// In a game, or in a problem.
fn for_turn(glance: &Glance) -> Vec<Offer<Command>> {
    let proceed = |words| offer(words, Key::Enter, Command::Proceed);
    let review = offer(t("review"), Key::A, Command::Analyze);
    match glance.prompt {
        None | Some(Prompt::Dice) => Vec::new(),
        Some(Prompt::RollOrDouble) => {
            vec![proceed(t("roll")), offer(t("ask-double"), Key::D, Command::Ask(Question::Double))]
        }
        Some(Prompt::Answer) => {
            let take = offer(t("take"), Key::T, Command::act(Action::Take));
            let pass = offer(t("pass"), Key::P, Command::act(Action::Pass));
            let beaver = offer(t("beaver"), Key::B, Command::act(Action::Beaver));
            let may_beaver = glance.shown().is_some_and(|now| now.may_beaver());
            [take, pass].into_iter().chain(may_beaver.then_some(beaver)).collect()
        }
        Some(Prompt::Play(_)) => match glance.draft {
            Some(draft) if draft.finished().is_some() => vec![proceed(t("done")), undo()],
            Some(draft) if !draft.is_empty() => vec![undo()],
            _ => Vec::new(),
        },
        Some(Prompt::NextGame) => vec![proceed(t("next-game")), review],
        Some(Prompt::MatchOver) => vec![proceed(t("new-match")), review],
    }
}

/// What a key or the clipboard asks for. A field that is being typed in keeps the keys for editing.
pub fn commands_for(
    event: &Event,
    glance: &Glance,
    pointing: &Pointing,
    is_typing: bool,
) -> Vec<Command> {
    let shortcut = match event {
        Event::Copy => return vec![Command::Use(Use::CopyXgid)],
        Event::Paste(text) => return vec![Command::Ask(Question::Position(id_in(text)))],
        Event::Key { key: Key::Backspace, .. } if is_typing => None,
        _ => Shortcut::of(event),
    };
    let Some(shortcut) = shortcut else { return Vec::new() };
    let room = glance.desk.room();
    let inquiry = glance.desk.inquiry();
    let hinted = inquiry.filter(|_| matches!(room, Some(Room::Hint(_))));
    let in_room = room.into_iter().flat_map(|room| offers::keys(room, inquiry));
    let in_room = in_room.chain(hinted.and_then(|inquiry| pointing.hint_offer(inquiry)));
    let offered = shortcut
        .find(buttons(glance).into_iter().chain(in_room).chain(menus(glance).into_offers()));
    match (offered, shortcut, room) {
        (Some(command), ..) => vec![command],
        (None, Shortcut::Plain(key), Some(room)) if !is_typing && unlisted(key).is_none() => {
            offers::for_digit(key, room, inquiry)
        }
        (None, Shortcut::Plain(key), _) if !is_typing => unlisted(key).into_iter().collect(),
        _ => Vec::new(),
    }
}

/// The keys that no button shows.
fn unlisted(key: Key) -> Option<Command> {
    match key {
        Key::Escape => Some(Command::Cancel),
        Key::Space | Key::Enter => Some(Command::Select),
        Key::ArrowRight | Key::ArrowDown => Some(Command::Cursor(1)),
        Key::ArrowLeft | Key::ArrowUp => Some(Command::Cursor(-1)),
        _ => None,
    }
}

/// Other programs copy a diagram and its analysis along with the ID.
fn id_in(pasted: &str) -> String {
    match read_position(pasted) {
        Ok(situation) if pasted.trim().contains('\n') => xgid(&situation),
        _ => pasted.trim().replace('\n', " ").chars().take(LONGEST_PASTE).collect(),
    }
}
