//! The lists to choose a position from: the moves of a match, or mistakes from the history.

use egui::Ui;
use sheshbesh_play::backgammon::study::{Decision, Moment};
use sheshbesh_play::internal::desk::{Browse, Mistakes, Reviewer};

use super::super::command::Command;
use super::super::glance::Glance;
use super::super::labels;
use super::offers;
use super::style::{loss_colour, loss_text};
use crate::controls::bars;
use crate::controls::sheet::{self, ACCENT, BODY, DETAIL, FAINT, HEADING, INK, Ink, Line};
use crate::words::{say, t};

pub const ROW: f32 = 20.0;
/// A loss below this is not worth a figure in the list.
const LEAST_LISTED: f64 = 0.005;

/// One row of a match's list.
#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Game(usize),
    Move(usize),
}

pub fn show_match(ui: &mut Ui, review: &Reviewer, glance: &Glance, commands: &mut Vec<Command>) {
    let filter = review.filter();
    ui.horizontal(|ui| {
        let are_on = [filter.seat.is_some(), filter.least.is_some(), filter.worst_first];
        for (offer, is_on) in offers::filters(review).into_iter().zip(are_on) {
            commands.extend(
                ui.add(bars::button(&offer).selected(is_on)).clicked().then_some(offer.command),
            );
        }
    });
    headings(ui, if filter.worst_first { t("game-move") } else { t("move") });
    let entries = entries(review);
    if entries.is_empty() {
        Line::add(ui, 2.0 * ROW).centre(t("there-is-no-such-move"), DETAIL);
    }
    let current = entries.iter().position(|&entry| entry == Entry::Move(review.index()));
    sheet::list(ui, "moves", entries.len(), ROW, current, |ui, place| match entries[place] {
        Entry::Game(number) => show_game(Line::add(ui, ROW), review, number),
        Entry::Move(index) => {
            let (line, response) = sheet::row(ui, ROW, current == Some(place));
            show_move(line, &review.moments()[index], filter.worst_first, glance);
            commands.extend(response.clicked().then(|| Command::browse(Browse::To(index))));
        }
    });
}

fn headings(ui: &mut Ui, first: &str) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let heading = Line::above_list(ui, 17.0);
    heading.left([4.0, -50.0], first, HEADING);
    heading.right(-4.0, t("loss"), HEADING);
    heading.underline();
}

fn entries(review: &Reviewer) -> Vec<Entry> {
    let game = |index: usize| review.moments()[index].game;
    let mut entries = Vec::new();
    for moves in review.listed().chunk_by(|&a, &b| game(a) == game(b)) {
        entries.extend((!review.filter().worst_first).then(|| Entry::Game(game(moves[0]))));
        entries.extend(moves.iter().copied().map(Entry::Move));
    }
    entries
}

fn show_game(line: Line, review: &Reviewer, number: usize) {
    let record = &review.judged().record;
    let game = &record.games()[number - 1];
    let [bottom, top] =
        [review.bottom(), review.bottom().other()].map(|seat| game.start().score()[seat.index()]);
    let result = game.now().outcome().map_or(t("unfinished").into(), |outcome| {
        say!("game-result", name = record.names()[outcome.winner.index()], points = outcome.points)
    });
    let end = line.left([4.0, -1.0], &say!("game-number", number = number), Ink(13.5, ACCENT));
    line.left(
        [end + 6.0, -1.0],
        &say!("at-score", bottom = bottom, top = top, result = result),
        DETAIL,
    );
}

pub fn show_move(line: Line, moment: &Moment, with_game: bool, glance: &Glance) {
    let number = moment.move_number;
    let (number, end) = if with_game {
        (format!("{}, {number}", moment.game), 42.0)
    } else {
        (number.to_string(), 24.0)
    };
    line.right(end, &number, DETAIL);
    line.chip(end + 12.0, glance.colour(moment.seat));
    show_decision(
        line,
        end + 23.0,
        &labels::action(&moment.situation, Decision::Act(moment.action)),
        moment.loss(),
    );
}

fn show_decision(line: Line, start: f32, words: &str, loss: f64) {
    let colour = loss_colour(loss);
    line.left([start, -52.0], words, Ink(13.5, colour));
    if loss >= LEAST_LISTED {
        line.right(
            -4.0,
            &loss_text(loss),
            if colour == INK { Ink(12.0, FAINT) } else { Ink(BODY.0, colour) },
        );
    }
}

pub fn show_mistakes(ui: &mut Ui, mistakes: &Mistakes, commands: &mut Vec<Command>) {
    let title = say!("the-worst-first", kind = labels::kind(mistakes.kind));
    Line::add(ui, 22.0).left([0.0, -1.0], &title, Ink(15.0, ACCENT));
    headings(ui, t("date-and-what-you-did"));
    sheet::list(ui, "mistakes", mistakes.all().len(), ROW, Some(mistakes.index()), |ui, index| {
        let mistake = &mistakes.all()[index];
        let (line, response) = sheet::row(ui, ROW, index == mistakes.index());
        let words = labels::action(&mistake.situation, mistake.made);
        line.left([4.0, 74.0], &mistake.date, DETAIL);
        show_decision(line, 76.0, &words, mistake.loss);
        commands.extend(response.clicked().then(|| Command::browse(Browse::To(index))));
    });
}
