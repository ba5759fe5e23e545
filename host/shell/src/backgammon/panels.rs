//! The bars above and below the table, and the keys.

use egui::{Event, Key, ScrollArea, TextEdit, Ui};
use sheshbesh_engine::backgammon::Win;
use sheshbesh_play::backgammon::game::{Action, Draft, Finish, Phase, Seat};

use super::NEAR;
use super::dialogs::Dialog;
use super::table::{Command, Table};
use crate::controls::{bars, keys};
use crate::scene::Camera;
use crate::window::Tabletop;

type Offer = keys::Offer<Command>;

/// Lays out everything but the table, and returns what the person has asked for.
pub fn show(table: &mut Table, ui: &mut Ui) -> Vec<Command> {
    let mut commands = Vec::new();
    // The field for real dice takes digits alone, so the menus' keys go on working beside it.
    let is_typing = ui.ctx().egui_wants_keyboard_input();
    if table.dialog.is_none()
        && (!is_typing || table.needs_dice())
        && !egui::Popup::is_any_open(ui.ctx())
    {
        let events = ui.input(|input| input.events.clone());
        commands.extend(events.iter().filter_map(|event| key(table, event, is_typing)));
    }
    commands.extend(bars::top(ui, Table::GAME, menus(table), |width| score(table, width > 520.0)));
    bars::bottom(ui, status(table), |ui| {
        for (index, (words, key, command)) in buttons(table).into_iter().enumerate() {
            let button = bars::button(words, key)
                .selected(index == 0 && matches!(command, Command::Proceed));
            commands.extend(ui.add(button).clicked().then_some(command));
        }
        commands.extend(entry(table, ui));
    });
    if table.study.is_some() || table.advice.is_some() {
        bars::side(ui, 300.0, |ui| {
            ScrollArea::both().auto_shrink(false).show(ui, |ui| {
                match (&table.study, &table.advice) {
                    (Some(study), _) => study.show(ui, &mut commands),
                    (_, advice) => advice
                        .iter()
                        .for_each(|advice| advice.show(ui, &table.now(), &mut commands)),
                }
            });
        });
    }
    if let Some(dialog) = table.dialog.take() {
        table.dialog = dialog.show(table, ui.ctx(), &mut commands);
    }
    commands
}

fn menus(table: &Table) -> [(&'static str, Vec<Offer>); 3] {
    let game_menu = vec![
        ("New game…", "Ctrl+N", Command::Show(Dialog::new_game(table))),
        ("Open…", "Ctrl+O", Command::Show(Dialog::opening(table))),
        ("Save as…", "Ctrl+S", Command::Show(Dialog::saving())),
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
        ("Load weights…", "W", Command::Show(Dialog::weights())),
        ("Pointer and keys", "F1", Command::Show(Dialog::Help)),
    ];
    [("Game", game_menu), ("Study", study_menu), ("Table", table_menu)]
}

/// What can be done now, from right to left.
fn buttons(table: &Table) -> Vec<Offer> {
    let now = table.now();
    let browse = |words, key, by, mistakes| (words, key, Command::Browse { by, mistakes });
    if table.study.is_some() {
        let back_to_the_game = ("Close", "Esc", Command::Cancel);
        return vec![
            back_to_the_game,
            browse("Next mistake", "Down", 1, true),
            browse("Next", "Right", 1, false),
            browse("Back", "Left", -1, false),
        ];
    } else if !table.is_ready() || table.needs_dice() {
        return Vec::new();
    }
    let (hint, undo) = (("Hint", "H", Command::Hint), ("Undo", "U", Command::Undo));
    match (now.phase(), &table.draft) {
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

fn key(table: &Table, event: &Event, is_typing: bool) -> Option<Command> {
    let key = match event {
        Event::Copy => return Some(Command::Copy { as_xgid: true }),
        Event::Paste(text) => {
            // eXtreme Gammon copies a diagram and its analysis along with the ID.
            let id = text.split_whitespace().find(|word| word.starts_with("XGID=")).unwrap_or(text);
            return Some(Command::Show(Dialog::Position(id.trim().chars().take(200).collect())));
        }
        Event::Key { key: Key::Backspace, .. } if is_typing => return None,
        _ => keys::name(event)?,
    };
    let in_menus = menus(table).into_iter().flat_map(|(_, offers)| offers);
    keys::find(&key, buttons(table).into_iter().chain(in_menus)).or(match key.as_str() {
        _ if is_typing => None,
        "Esc" => Some(Command::Cancel),
        "Space" | "Enter" => Some(Command::Select),
        "Up" if table.study.is_some() => Some(Command::Browse { by: -1, mistakes: true }),
        "Right" | "Down" => Some(Command::Cursor(1)),
        "Left" | "Up" => Some(Command::Cursor(-1)),
        _ => None,
    })
}

/// The field for a typed move or real dice, when one is wanted.
fn entry(table: &mut Table, ui: &mut Ui) -> Option<Command> {
    let for_dice = table.needs_dice();
    if !table.is_ready() || table.dialog.is_some() || table.typing.is_none() && !for_dice {
        return None;
    }
    let text = table.typing.get_or_insert_default();
    text.retain(|letter| !for_dice || letter.is_ascii_digit());
    let field = TextEdit::singleline(text).hint_text(if for_dice { "31" } else { "24/18 13/9" });
    if keys::field(ui, field.desired_width(150.0)) {
        return Some(Command::Typed(std::mem::take(text)));
    }
    (ui.input(|input| input.key_pressed(Key::Escape)) && !for_dice).then_some(Command::Cancel)
}

fn score(table: &Table, is_wide: bool) -> String {
    let (now, names) = match &table.study {
        Some(study) => (study.moment().situation, study.record.names()),
        None => (table.now(), table.sitting.session.record().names()),
    };
    let draft = table.draft.as_ref().filter(|_| table.study.is_none());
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

fn status(table: &Table) -> String {
    if table.view.is_throwing() {
        // Words would give the roll away.
        return String::new();
    }
    let (now, name) = (table.now(), table.name(table.now().to_act()));
    let prompt = match (now.phase(), &table.draft) {
        _ if !table.is_ready() => table.thinker.doing().unwrap_or_default().into(),
        (Phase::Opening, _) if table.needs_dice() => {
            format!("Type the opening roll, {}'s die first.", table.name(NEAR))
        }
        _ if table.needs_dice() => format!("Type the dice for {name}."),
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
                table.name(outcome.winner),
                outcome.points
            )
        }
        _ => String::new(),
    };
    format!("{}  {prompt}", table.notice).trim().into()
}
