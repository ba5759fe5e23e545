//! What the buttons and the keys of each room offer.

use egui::Key;
use sheshbesh_play::backgammon::game::Seat;
use sheshbesh_play::backgammon::study::Grade;
use sheshbesh_play::internal::Task;
use sheshbesh_play::internal::desk::{
    Ask, Aspect, Attempt, Browse, Edit, Filter, Inquiry, Quiz, Reviewer, Room,
};

use super::super::command::{Command, DeskCommand, FileFor, Placement, Question, Use};
use super::super::errands::Errand;
use crate::controls::keys::{Offer, ctrl_offer, digit, offer};
use crate::words::t;

/// The room's buttons in the bottom bar, from right to left.
pub fn bar(room: &Room) -> Vec<Offer<Command>> {
    let close = offer(t("close"), Key::Escape, Command::Cancel);
    let practise = |words, situations| offer(words, Key::P, Command::Practise(situations));
    let next = offer(t("next"), Key::ArrowRight, Command::browse(Browse::Next));
    let back = offer(t("back"), Key::ArrowLeft, Command::browse(Browse::Back));
    let play = offer(t("play-from-here"), Key::J, Command::Use(Use::Play));
    match room {
        Room::Hint(_) | Room::Summary(_) => Vec::new(),
        Room::Review(review) => {
            let mistake =
                offer(t("next-mistake"), Key::ArrowDown, Command::browse(Browse::NextMistake));
            vec![
                close,
                practise(t("practise-it"), vec![review.moment().situation]),
                mistake,
                next,
                back,
            ]
        }
        Room::Mistakes(mistakes) => {
            let rest = mistakes.all()[mistakes.index()..].iter().map(|mistake| mistake.situation);
            vec![close, practise(t("practise-from-here-on"), rest.collect()), next, back]
        }
        Room::Position(_) => {
            vec![close, play, offer(t("change-it"), Key::E, Command::Use(Use::Edit))]
        }
        Room::Editor(_) => {
            let ask = offer(t("ask"), Key::Enter, Command::Use(Use::Hint));
            vec![close, play, offer(t("roll-out"), Key::L, Command::Use(Use::Rollout)), ask]
        }
        Room::Practice(quiz) => vec![close, in_practice(quiz)],
    }
}

fn in_practice(quiz: &Quiz) -> Offer<Command> {
    let attempt = |attempt| Command::Desk(DeskCommand::Attempt(attempt));
    match quiz.problem() {
        None => offer(t("another-round"), Key::Enter, Command::Errand(Errand::Practice)),
        Some(_) if quiz.is_answered() => {
            offer(t("next-problem"), Key::Enter, attempt(Attempt::Next))
        }
        Some(_) => offer(t("show-me"), Key::H, attempt(Attempt::GiveUp)),
    }
}

/// What the Study menu gains in a room.
pub fn menu(room: &Room) -> Vec<Offer<Command>> {
    let Room::Review(review) = room else { return Vec::new() };
    let add = Errand::Add(review.judged().clone(), review.bottom());
    vec![
        ctrl_offer(
            t("save-the-review-as-a"),
            Key::R,
            Command::Ask(Question::File(FileFor::Report)),
        ),
        ctrl_offer(t("add-it-to-the-history"), Key::B, Command::Errand(add)),
    ]
}

/// Under the plays or the cube action.
pub(super) fn inquiry(inquiry: &Inquiry) -> Vec<Offer<Command>> {
    if let Some((task, _)) = inquiry.work().filter(|_| inquiry.findings().is_some()) {
        return vec![offer(
            t("stop"),
            if task == Task::Rollout { Key::L } else { Key::K },
            Command::inquire(Ask::Stop),
        )];
    }
    let rollout = offer(t("roll-out"), Key::L, Command::Use(Use::Rollout));
    let deeper =
        inquiry.may_deepen().then(|| offer(t("deeper"), Key::K, Command::inquire(Ask::Deeper)));
    let more =
        inquiry.may_list_more().then(|| offer(t("more"), Key::N, Command::inquire(Ask::More)));
    [rollout].into_iter().chain(deeper).chain(more).collect()
}

/// Above the moves. Each says how the list stands, and leads to the next way.
pub(super) fn filters(review: &Reviewer) -> [Offer<Command>; 3] {
    let now = review.filter();
    let to = |filter| Command::browse(Browse::Filter(filter));
    let bottom = review.bottom();
    let (players, seat): (_, Option<Seat>) = match now.seat {
        None => (t("both"), Some(bottom)),
        Some(seat) if seat == bottom => (t("bottom"), Some(bottom.other())),
        Some(_) => (t("top"), None),
    };
    let (size, least) = match now.least {
        None if now.worst_first => (t("mistakes"), Some(Grade::Error)),
        None => (t("all-moves"), Some(Grade::Doubtful)),
        Some(Grade::Doubtful) => (t("mistakes"), Some(Grade::Error)),
        Some(Grade::Error) => (t("errors"), Some(Grade::Blunder)),
        Some(Grade::Blunder) => (t("blunders"), None),
    };
    [
        offer(players, Key::F, to(Filter { seat, ..now })),
        offer(size, Key::T, to(Filter { least, ..now })),
        offer(t("worst-first"), Key::O, to(Filter { worst_first: !now.worst_first, ..now })),
    ]
}

pub(super) fn flip() -> Offer<Command> {
    offer(t("flip"), Key::B, Command::browse(Browse::Flip))
}

pub(super) fn editor() -> [Offer<Command>; 2] {
    [
        offer(t("clear"), Key::Delete, Command::edit(Edit::Clear)),
        offer(t("start"), Key::Insert, Command::edit(Edit::Start)),
    ]
}

/// Every key of a room that is not in the bottom bar or a menu.
pub fn keys(room: &Room, open: Option<&Inquiry>) -> Vec<Offer<Command>> {
    let key = |key, command| offer("", key, command);
    let mut offers = match room {
        Room::Review(review) => filters(review).into_iter().chain([flip()]).collect(),
        Room::Editor(_) => editor().into(),
        _ => Vec::new(),
    };
    match room {
        Room::Review(_) | Room::Mistakes(_) => offers.extend([
            key(Key::ArrowUp, Command::browse(Browse::LastMistake)),
            key(Key::ArrowDown, Command::browse(Browse::NextMistake)),
            key(Key::PageUp, Command::browse(Browse::LastGame)),
            key(Key::PageDown, Command::browse(Browse::NextGame)),
        ]),
        Room::Editor(_) => offers.extend([
            key(Key::Space, Command::Place(Placement::Add)),
            key(Key::U, Command::Place(Placement::Remove)),
            key(Key::X, Command::Place(Placement::OtherSeat)),
        ]),
        _ => {}
    }
    if let Some(open) = open {
        let next = match open.aspect() {
            Aspect::Decision => Aspect::Scores,
            Aspect::Scores => Aspect::Rolls,
            Aspect::Rolls => Aspect::Decision,
        };
        offers.extend([
            key(Key::Y, Command::inquire(Ask::Turn(next))),
            key(Key::Z, Command::PointAtNext),
        ]);
        offers.extend(inquiry(open));
    }
    offers
}

/// What a key with a number on it does.
pub fn for_digit(key: Key, room: &Room, open: Option<&Inquiry>) -> Vec<Command> {
    match (digit(key), room) {
        (Some(count), Room::Editor(_)) => vec![Command::Place(Placement::Stack(count))],
        (Some(number @ 1..), _) if open.is_some_and(|open| open.aspect() == Aspect::Decision) => {
            let row = usize::from(number - 1);
            vec![Command::inquire(Ask::Tick(row)), Command::PointAt(row)]
        }
        _ => Vec::new(),
    }
}
