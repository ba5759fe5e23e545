//! The bars above and below the table, and the keys.

use egui::{Event, Frame, Key, Panel, ScrollArea, TextEdit, Ui};
use sheshbesh_engine::backgammon::Win;
use sheshbesh_play::backgammon::game::{Action, Draft, Finish, Phase, Seat};

use super::NEAR;
use super::dialogs::{Dialog, FileFor};
use super::game::{Command, Game};
use crate::bars;
use crate::scene::Camera;
use crate::window::Tabletop;

type Offer = bars::Offer<Command>;

/// Lays out everything but the table, and returns what the person has asked for.
pub fn show(game: &mut Game, ui: &mut Ui) -> Vec<Command> {
    let mut commands = Vec::new();
    // The field for real dice takes digits alone, so the menus' keys go on working beside it.
    let is_typing = ui.ctx().egui_wants_keyboard_input();
    if game.dialog.is_none()
        && (!is_typing || game.needs_dice())
        && !egui::Popup::is_any_open(ui.ctx())
    {
        let events = ui.input(|input| input.events.clone());
        commands.extend(events.iter().filter_map(|event| key(game, event, is_typing)));
    }
    commands.extend(bars::top(ui, menus(game), |width| score(game, width > 520.0)));
    bars::bottom(ui, status(game), |ui| {
        for (index, (words, key, command)) in buttons(game).into_iter().enumerate() {
            let button = bars::button(words, key)
                .selected(index == 0 && matches!(command, Command::Proceed));
            commands.extend(ui.add(button).clicked().then_some(command));
        }
        commands.extend(entry(game, ui));
    });
    if game.study.is_some() || game.advice.is_some() {
        Panel::right("advice")
            .frame(Frame::side_top_panel(ui.style()).inner_margin(12))
            .exact_size(300.0)
            .resizable(false)
            .show_separator_line(false)
            .show(ui, |ui| {
                ScrollArea::both().auto_shrink(false).show(ui, |ui| {
                    match (&game.study, &game.advice) {
                        (Some(study), _) => study.show(ui, &mut commands),
                        (_, advice) => advice
                            .iter()
                            .for_each(|advice| advice.show(ui, &game.now(), &mut commands)),
                    }
                });
            });
    }
    if let Some(dialog) = game.dialog.take() {
        game.dialog = dialog.show(game, ui.ctx(), &mut commands);
    }
    commands
}

fn menus(game: &Game) -> [(&'static str, Vec<Offer>); 3] {
    let game_menu = vec![
        ("New game…", "Ctrl+N", Command::Show(Dialog::new_game(game))),
        ("Open…", "Ctrl+O", Command::Show(Dialog::file(FileFor::Opening))),
        ("Save as…", "Ctrl+S", Command::Show(Dialog::file(FileFor::Saving))),
        ("Undo", "U", Command::Undo),
        ("Retype the real dice", "X", Command::Retype),
        ("Type a move", "M", Command::StartTyping),
        ("Resign…", "R", Command::Show(Dialog::Resign)),
        ("Check the dice…", "C", Command::Show(Dialog::Dice(false))),
    ];
    let study_menu = vec![
        ("Hint", "H", Command::Hint),
        ("Rollout", "L", Command::Rollout),
        ("Analyse the match", "A", Command::Analyze),
        ("Copy the XGID", "Ctrl+C", Command::Copy { as_xgid: true }),
        ("Copy the GNUbg ID", "G", Command::Copy { as_xgid: false }),
        ("Set up from an ID…", "I", Command::Show(Dialog::Position(String::new()))),
    ];
    let table_menu = vec![
        ("Home view", "Home", Command::Look(Camera::HOME)),
        ("View from above", "V", Command::Look(Camera::ABOVE)),
        ("Settings…", "S", Command::Show(Dialog::Settings)),
        ("Load weights…", "W", Command::Show(Dialog::file(FileFor::Weights))),
        ("Pointer and keys", "F1", Command::Show(Dialog::Help)),
    ];
    [("Game", game_menu), ("Study", study_menu), ("Table", table_menu)]
}

/// What can be done now, from right to left.
fn buttons(game: &Game) -> Vec<Offer> {
    let now = game.now();
    let browse = |words, key, by, mistakes| (words, key, Command::Browse { by, mistakes });
    if game.study.is_some() {
        let back_to_the_game = ("Close", "Esc", Command::Cancel);
        return vec![
            back_to_the_game,
            browse("Next mistake", "Down", 1, true),
            browse("Next", "Right", 1, false),
            browse("Back", "Left", -1, false),
        ];
    } else if !game.is_ready() || game.needs_dice() {
        return Vec::new();
    }
    let (hint, undo) = (("Hint", "H", Command::Hint), ("Undo", "U", Command::Undo));
    match (now.phase(), &game.draft) {
        (Phase::ToRoll, _) => vec![
            ("Roll", "Enter", Command::Proceed),
            ("Double…", "D", Command::Show(Dialog::Double)),
            hint,
        ],
        (Phase::Doubled, _) => {
            let answers = [
                ("Take", "T", Action::Take),
                ("Pass", "P", Action::Pass),
                ("Beaver", "B", Action::Beaver),
            ];
            let allowed = answers.into_iter().take(2 + usize::from(now.may_beaver()));
            allowed
                .map(|(words, key, action)| (words, key, Command::Attempt(action)))
                .chain([hint])
                .collect()
        }
        (Phase::Over(_), _) => {
            let next = if now.match_winner().is_some() { "New match" } else { "Next game" };
            vec![(next, "Enter", Command::Proceed), ("Analyse", "A", Command::Analyze)]
        }
        (_, Some(draft)) if draft.finished().is_some() => {
            vec![("Done", "Enter", Command::Proceed), undo, hint]
        }
        (_, Some(draft)) if !draft.is_empty() => vec![undo, hint],
        (Phase::Opening, _) => Vec::new(),
        _ => vec![hint],
    }
}

/// Every button and menu item answers to the key that it shows.
fn key(game: &Game, event: &Event, is_typing: bool) -> Option<Command> {
    let (key, modifiers) = match event {
        Event::Copy => return Some(Command::Copy { as_xgid: true }),
        Event::Paste(text) => {
            // eXtreme Gammon copies a diagram and its analysis along with the ID.
            let id = text.split_whitespace().find(|word| word.starts_with("XGID=")).unwrap_or(text);
            return Some(Command::Show(Dialog::Position(id.trim().chars().take(200).collect())));
        }
        Event::Key { key, pressed: true, modifiers, .. } if !modifiers.shift && !modifiers.alt => {
            (*key, modifiers)
        }
        _ => return None,
    };
    let name = format!("{}{}", if modifiers.command { "Ctrl+" } else { "" }, key.name());
    let mut offers =
        buttons(game).into_iter().chain(menus(game).into_iter().flat_map(|(_, offers)| offers));
    offers.find(|offer| offer.1 == name).map(|(.., command)| command).or(match key {
        _ if is_typing => None,
        Key::Escape => Some(Command::Cancel),
        Key::Backspace => Some(Command::Undo),
        Key::Z if modifiers.command => Some(Command::Undo),
        Key::Space | Key::Enter => Some(Command::Select),
        Key::ArrowUp if game.study.is_some() => Some(Command::Browse { by: -1, mistakes: true }),
        Key::ArrowRight | Key::ArrowDown => Some(Command::Cursor(1)),
        Key::ArrowLeft | Key::ArrowUp => Some(Command::Cursor(-1)),
        _ => None,
    })
}

/// The field for a typed move or real dice, when one is wanted.
fn entry(game: &mut Game, ui: &mut Ui) -> Option<Command> {
    let for_dice = game.needs_dice();
    if !game.is_ready() || game.dialog.is_some() || game.typing.is_none() && !for_dice {
        return None;
    }
    let text = game.typing.get_or_insert_default();
    text.retain(|letter| !for_dice || letter.is_ascii_digit());
    let field = ui.add(
        TextEdit::singleline(text)
            .hint_text(if for_dice { "31" } else { "24/18 13/9" })
            .desired_width(150.0),
    );
    if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        return game.typing.replace(String::new()).map(Command::Typed);
    } else if ui.input(|input| input.key_pressed(Key::Escape)) && !for_dice {
        return Some(Command::Cancel);
    } else if ui.memory(|memory| memory.focused().is_none()) && !egui::Popup::is_any_open(ui.ctx())
    {
        field.request_focus();
    }
    None
}

fn score(game: &Game, is_wide: bool) -> String {
    let (now, names) = match &game.study {
        Some(study) => (study.moment().situation, study.record.names()),
        None => (game.now(), game.session.record().names()),
    };
    let draft = game.draft.as_ref().filter(|_| game.study.is_none());
    let position = draft.map_or(now.position(), Draft::position);
    let pips =
        |seat| if seat == now.on_roll() { position.on_roll() } else { position.waiting() }.pips();
    let (near, far, score) = (NEAR, NEAR.other(), |seat: Seat| now.score()[seat.index()]);
    let player =
        |seat: Seat| format!("{} {}  ({} pips)", names[seat.index()], score(seat), pips(seat));
    let terms = match now.rules().length {
        0 => "Money".into(),
        length => {
            format!("Match to {length}{}", if now.is_crawford_game() { ", Crawford" } else { "" })
        }
    };
    if is_wide {
        format!("{terms}   ·   {}   ·   {}", player(near), player(far))
    } else {
        format!("{}-{} · {}-{} pips · {terms}", score(near), score(far), pips(near), pips(far))
    }
}

fn status(game: &Game) -> String {
    if game.view.is_throwing() {
        // Words would give the roll away.
        return String::new();
    }
    let (now, name) = (game.now(), game.name(game.now().to_act()));
    let prompt = match (now.phase(), &game.draft) {
        _ if !game.is_ready() => game.thinker.doing().unwrap_or_default().into(),
        (Phase::Opening, _) if game.needs_dice() => {
            format!("Type the opening roll, {}'s die first.", game.name(NEAR))
        }
        _ if game.needs_dice() => format!("Type the dice for {name}."),
        (Phase::ToRoll, _) => format!("{name} to roll or double."),
        (Phase::Doubled, _) => format!("{name} to take the cube at {}, or pass.", 2 * now.cube()),
        (Phase::ToMove(_), Some(draft)) if draft.finished().is_some() => {
            "Click the dice to end the turn.".into()
        }
        (Phase::ToMove(_), Some(draft)) => {
            format!(
                "{name} to play {}.",
                draft.dice_left().iter().map(u8::to_string).collect::<Vec<_>>().join(", ")
            )
        }
        (Phase::Over(outcome), _) => {
            let how = match outcome.finish {
                Finish::BorneOff(Win::Gammon) => " with a gammon",
                Finish::BorneOff(Win::Backgammon) => " with a backgammon",
                _ => "",
            };
            let (plural, rest) = (
                if outcome.points == 1 { "" } else { "s" },
                if now.match_winner().is_some() { ", and the match" } else { "" },
            );
            format!(
                "{} wins {} point{plural}{how}{rest}.",
                game.name(outcome.winner),
                outcome.points
            )
        }
        _ => String::new(),
    };
    format!("{}  {prompt}", game.notice).trim().into()
}
