//! How the game that has just ended was played.

use egui::{Key, RichText, Ui};
use sheshbesh_play::backgammon::study::Performance;
use sheshbesh_play::internal::desk::{Browse, Reviewer};

use super::super::command::Command;
use super::super::glance::Glance;
use super::super::layout::NEAR;
use super::super::status;
use super::moves;
use super::style::cube_rating;
use crate::controls::bars;
use crate::controls::keys::offer;
use crate::controls::sheet::{self, ACCENT, BODY, FAINT, HEADING, INK, Ink, Line, signed};
use crate::words::{say, t};

const WORST: usize = 4;
/// Where the two players' columns end.
const COLUMNS: [f32; 2] = [-96.0, -4.0];

pub fn show(ui: &mut Ui, summary: &Reviewer, glance: &Glance, commands: &mut Vec<Command>) {
    let game = summary.moment().game;
    let in_game = || summary.moments().iter().filter(|moment| moment.game == game);
    let seats = [NEAR, NEAR.other()];
    ui.label(RichText::new(status::result(glance.controller)).size(18.0).color(INK));
    ui.horizontal(|ui| {
        let review = offer(t("review-this-game"), Key::A, Command::Analyze);
        commands
            .extend(bars::buttons(ui, [review, offer(t("close"), Key::Escape, Command::Cancel)]));
    });
    ui.spacing_mut().item_spacing.y = 0.0;
    let heading = Line::add(ui, 28.0);
    heading.left([0.0, COLUMNS[0]], &say!("summary-of-game", game = game), HEADING);
    for (end, seat) in COLUMNS.into_iter().zip(seats) {
        heading.right_within([end - 84.0, end], glance.name(seat), BODY);
    }
    heading.underline();
    let players = seats.map(|seat| Performance::of(seat, in_game()));
    let mut row = |title: &str, ink: Ink, figures: [String; 2]| {
        let line = Line::add(ui, ink.0 + 7.0);
        line.left([0.0, COLUMNS[0]], title, Ink(13.5, FAINT));
        COLUMNS.into_iter().zip(figures).for_each(|(end, figure)| line.right(end, &figure, ink));
    };
    let each = |figure: fn(&Performance) -> String| players.each_ref().map(figure);
    row(t("pr-lower-is-better"), Ink(26.0, ACCENT), each(|player| format!("{:.1}", player.rating)));
    row(t("checker-play"), BODY, each(|player| format!("{:.1}", player.checker_rating)));
    row(t("cube"), BODY, each(cube_rating));
    row(
        t("errors-blunders"),
        BODY,
        each(|player| format!("{}, {}", player.errors, player.blunders)),
    );
    row(t("luck"), BODY, each(|player| signed(player.luck, 2)));
    if game > 1 {
        let whole = &summary.judged().analysis.players;
        row(
            t("pr-in-all-games"),
            Ink(16.0, INK),
            seats.map(|seat| format!("{:.1}", whole[seat.index()].rating)),
        );
    }
    ui.add_space(12.0);
    show_worst(ui, summary, glance, commands);
}

/// Those of people, each leading into the review.
fn show_worst(ui: &mut Ui, summary: &Reviewer, glance: &Glance, commands: &mut Vec<Command>) {
    let moments = summary.moments();
    let is_own_mistake = |&index: &usize| {
        let moment = &moments[index];
        moment.game == summary.moment().game
            && moment.grade().is_some()
            && glance.controller.is_person(moment.seat)
    };
    let mut mistakes: Vec<usize> = (0..moments.len()).filter(is_own_mistake).collect();
    mistakes.sort_by(|&a, &b| moments[b].loss().total_cmp(&moments[a].loss()));
    if mistakes.is_empty() {
        Line::add(ui, moves::ROW).left(
            [0.0, -1.0],
            t("you-made-no-mistake"),
            Ink(15.0, sheet::GOOD),
        );
        return;
    }
    let heading = Line::add(ui, 17.0);
    heading.left([0.0, -50.0], t("your-worst-mistakes"), HEADING);
    heading.right(-4.0, t("loss"), HEADING);
    heading.underline();
    for index in mistakes.into_iter().take(WORST) {
        let (line, response) = sheet::row(ui, moves::ROW + 3.0, false);
        moves::show_move(line, &moments[index], false, glance);
        commands.extend(response.clicked().then(|| Command::browse(Browse::To(index))));
    }
}
