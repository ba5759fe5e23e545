//! What the menus, the buttons and the keys offer.

use egui::{Event, Key};
use sheshbesh_play::backgammon::formats::{read_position, xgid};
use sheshbesh_play::backgammon::game::Action;
use sheshbesh_play::internal::backgammon::Prompt;

use super::command::{Browse, Command, FileFor, GameCommand, Question};
use super::glance::Glance;
use crate::controls::bars::Menus;
use crate::controls::keys::{Offer, Shortcut, ctrl_offer, offer};
use crate::scene::Camera;

/// Far longer than any ID.
const LONGEST_PASTE: usize = 200;

pub fn menus() -> Menus<Command> {
    let file = |purpose| Command::Ask(Question::File(purpose));
    Menus {
        game: vec![
            ctrl_offer("New game…", Key::N, Command::Ask(Question::NewGame)),
            ctrl_offer("Open…", Key::O, file(FileFor::Opening)),
            ctrl_offer("Save as…", Key::S, file(FileFor::Saving)),
            undo(),
            offer("Retype the real dice", Key::X, Command::Game(GameCommand::Retype)),
            offer("Type a move", Key::M, Command::StartTyping),
            offer("Resign…", Key::R, Command::Ask(Question::Resign)),
            offer("Check the dice…", Key::C, Command::Ask(Question::Dice)),
        ],
        study: vec![
            hint(),
            offer("Rollout", Key::L, Command::Game(GameCommand::Rollout)),
            offer("Analyse the match", Key::A, Command::Analyze),
            ctrl_offer("Copy the XGID", Key::C, Command::CopyXgid),
            offer("Copy the GNUbg ID", Key::G, Command::CopyGnubgId),
            offer("Set up from an ID…", Key::I, Command::Ask(Question::Position(String::new()))),
        ],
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
    offer("Hint", Key::H, Command::Game(GameCommand::Hint))
}

fn undo() -> Offer<Command> {
    offer("Undo", Key::U, Command::Game(GameCommand::Undo))
}

/// What can be done now, from right to left.
pub fn buttons(glance: &Glance) -> Vec<Offer<Command>> {
    if glance.study.is_some() {
        return vec![
            offer("Close", Key::Escape, Command::Cancel),
            offer("Next mistake", Key::ArrowDown, Command::Browse(Browse::NextMistake)),
            offer("Next", Key::ArrowRight, Command::Browse(Browse::Next)),
            offer("Back", Key::ArrowLeft, Command::Browse(Browse::Back)),
        ];
    }
    let proceed = |words| offer(words, Key::Enter, Command::Proceed);
    let analyze = offer("Analyse", Key::A, Command::Analyze);
    match glance.prompt {
        None | Some(Prompt::Dice) => Vec::new(),
        Some(Prompt::RollOrDouble) => {
            vec![proceed("Roll"), offer("Double…", Key::D, Command::Ask(Question::Double)), hint()]
        }
        Some(Prompt::Answer) => {
            let take = offer("Take", Key::T, Command::act(Action::Take));
            let pass = offer("Pass", Key::P, Command::act(Action::Pass));
            let beaver = offer("Beaver", Key::B, Command::act(Action::Beaver));
            let beaver = glance.controller.now().may_beaver().then_some(beaver);
            [take, pass].into_iter().chain(beaver).chain([hint()]).collect()
        }
        Some(Prompt::Play(_)) => match glance.controller.draft() {
            Some(draft) if draft.finished().is_some() => vec![proceed("Done"), undo(), hint()],
            Some(draft) if !draft.is_empty() => vec![undo(), hint()],
            _ => vec![hint()],
        },
        Some(Prompt::NextGame) => vec![proceed("Next game"), analyze],
        Some(Prompt::MatchOver) => vec![proceed("New match"), analyze],
    }
}

/// What a key or the clipboard asks for. A field that is being typed in keeps the keys for editing.
pub fn command_for(event: &Event, glance: &Glance, is_typing: bool) -> Option<Command> {
    let shortcut = match event {
        Event::Copy => return Some(Command::CopyXgid),
        Event::Paste(text) => return Some(Command::Ask(Question::Position(id_in(text)))),
        Event::Key { key: Key::Backspace, .. } if is_typing => return None,
        _ => Shortcut::of(event)?,
    };
    let offered = shortcut.find(buttons(glance).into_iter().chain(menus().into_offers()));
    offered.or(match shortcut {
        Shortcut::Plain(key) if !is_typing => unlisted(key, glance),
        _ => None,
    })
}

/// The keys that no button shows.
fn unlisted(key: Key, glance: &Glance) -> Option<Command> {
    match key {
        Key::Escape => Some(Command::Cancel),
        Key::Space | Key::Enter => Some(Command::Select),
        Key::ArrowUp if glance.study.is_some() => Some(Command::Browse(Browse::LastMistake)),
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
