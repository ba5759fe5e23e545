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
use crate::scene::Camera;

/// Far longer than any ID.
const LONGEST_PASTE: usize = 200;

pub fn menus(glance: &Glance) -> Menus<Command> {
    let file = |purpose| Command::Ask(Question::File(purpose));
    let mut study = vec![
        hint(),
        offer("Roll out", Key::L, Command::Use(Use::Rollout)),
        offer("Review this match", Key::A, Command::Analyze),
        offer("Set up a position", Key::E, Command::Use(Use::Edit)),
        offer("A position from its ID…", Key::I, Command::Ask(Question::Position(String::new()))),
        ctrl_offer("Copy the XGID", Key::C, Command::Use(Use::CopyXgid)),
        offer("Copy the GNUbg ID", Key::G, Command::Use(Use::CopyGnubgId)),
        ctrl_offer("Copy as a picture", Key::I, Command::Use(Use::CopyPicture)),
        ctrl_offer("Save as a picture…", Key::U, file(FileFor::Picture)),
        ctrl_offer("Your progress…", Key::P, Command::Errand(Errand::Progress)),
        offer("Practise your mistakes", Key::Q, Command::Errand(Errand::Practice)),
        ctrl_offer("Add matches to your history…", Key::H, file(FileFor::History)),
    ];
    study.extend(glance.desk.room().into_iter().flat_map(offers::menu));
    Menus {
        game: vec![
            ctrl_offer("New game…", Key::N, Command::Ask(Question::NewGame)),
            ctrl_offer("Open…", Key::O, file(FileFor::Opening)),
            ctrl_offer("Earlier games…", Key::E, Command::Errand(Errand::ListGames)),
            ctrl_offer("Save as…", Key::S, file(FileFor::Saving)),
            undo(),
            offer("Retype the real dice", Key::X, Command::Game(GameCommand::Retype)),
            offer("Type a move", Key::M, Command::StartTyping),
            offer("Resign…", Key::R, Command::Ask(Question::Resign)),
            offer("Check the dice…", Key::C, Command::Ask(Question::Dice)),
        ],
        study,
        table: vec![
            offer("Home view", Key::Home, Command::Look(Camera::HOME)),
            offer("View from above", Key::V, Command::Look(Camera::ABOVE)),
            offer("Settings…", Key::S, Command::Ask(Question::Settings)),
            offer("Load weights…", Key::W, file(FileFor::Weights)),
            offer("Pointer and keys", Key::F1, Command::Ask(Question::Help)),
        ],
    }
}

fn hint() -> Offer<Command> {
    offer("Hint", Key::H, Command::Use(Use::Hint))
}

fn undo() -> Offer<Command> {
    offer("Undo", Key::U, Command::Game(GameCommand::Undo))
}

/// What can be done now, from right to left.
pub fn buttons(glance: &Glance) -> Vec<Offer<Command>> {
    if glance.desk.analysed().is_some() {
        return vec![offer("Stop", Key::Escape, Command::Cancel)];
    }
    let mut buttons = glance.desk.room().map(offers::bar).unwrap_or_default();
    buttons.extend(for_turn(glance));
    let is_deciding =
        matches!(glance.prompt, Some(Prompt::RollOrDouble | Prompt::Answer | Prompt::Play(_)));
    buttons.extend((is_deciding && glance.desk.room_on_board().is_none()).then(hint));
    buttons.extend(glance.adding.map(|_| ctrl_offer("Stop adding", Key::K, Command::StopAdding)));
    buttons
}

/// In a game, or in a problem.
fn for_turn(glance: &Glance) -> Vec<Offer<Command>> {
    let proceed = |words| offer(words, Key::Enter, Command::Proceed);
    let review = offer("Review", Key::A, Command::Analyze);
    match glance.prompt {
        None | Some(Prompt::Dice) => Vec::new(),
        Some(Prompt::RollOrDouble) => {
            vec![proceed("Roll"), offer("Double…", Key::D, Command::Ask(Question::Double))]
        }
        Some(Prompt::Answer) => {
            let take = offer("Take", Key::T, Command::act(Action::Take));
            let pass = offer("Pass", Key::P, Command::act(Action::Pass));
            let beaver = offer("Beaver", Key::B, Command::act(Action::Beaver));
            let may_beaver = glance.shown().is_some_and(|now| now.may_beaver());
            [take, pass].into_iter().chain(may_beaver.then_some(beaver)).collect()
        }
        Some(Prompt::Play(_)) => match glance.draft {
            Some(draft) if draft.finished().is_some() => vec![proceed("Done"), undo()],
            Some(draft) if !draft.is_empty() => vec![undo()],
            _ => Vec::new(),
        },
        Some(Prompt::NextGame) => vec![proceed("Next game"), review],
        Some(Prompt::MatchOver) => vec![proceed("New match"), review],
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
