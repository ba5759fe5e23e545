//! A position at every score, and after every roll.

use egui::{Color32, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2};
use sheshbesh_engine::backgammon::{Candidate, CubeAction};
use sheshbesh_play::backgammon::game::Phase;
use sheshbesh_play::internal::desk::{AtScore, Inquiry, RollWorth, Room, ScoreGrid};

use super::super::command::Command;
use super::super::glance::Glance;
use super::super::labels;
use super::super::layout::NEAR;
use super::pointing::{Pointed, Pointing, listed};
use crate::controls::sheet::{
    self, BAD, BODY, DETAIL, FAINT, GOOD, HEADING, INK, Ink, Line, RULE, signed,
};
use crate::words::{say, t};

const CELL: egui::Vec2 = vec2(35.0, 19.0);
/// The cells of a large grid shrink as far as this, and then it scrolls.
const NARROWEST: f32 = 24.0;
/// The room for the numbers of the rows.
const MARGIN: f32 = 21.0;
const ROW: f32 = 20.0;
/// For no double, double and take, double and pass, and too good; or for the plays in turn.
const FILLS: [Color32; 4] = [
    Color32::from_rgb(58, 72, 92),
    Color32::from_rgb(44, 108, 70),
    Color32::from_rgb(150, 96, 34),
    Color32::from_rgb(134, 58, 84),
];

/// Each with its mark in the grid.
fn cube_actions() -> [(&'static str, &'static str); 4] {
    [
        ("ND", t("no-double")),
        ("D/T", t("double-take")),
        ("D/P", t("double-pass")),
        ("TG", t("too-good")),
    ]
}

/// The different answers in a grid, each with its mark and its words.
struct Key {
    plays: Vec<Candidate>,
}

impl Key {
    fn of(grid: &ScoreGrid) -> Self {
        let mut plays = Vec::new();
        for cell in grid.cells() {
            if let AtScore::Play(play) = cell
                && !plays.contains(play)
            {
                plays.push(*play);
            }
        }
        Self { plays }
    }

    fn entries(&self) -> Vec<(String, String)> {
        if self.plays.is_empty() {
            return cube_actions().map(|(mark, words)| (mark.into(), words.into())).into();
        }
        ('A'..)
            .zip(&self.plays)
            .map(|(letter, play)| (letter.into(), play.play().to_string()))
            .collect()
    }

    /// The place of a cell's entry.
    fn place(&self, cell: AtScore) -> Option<usize> {
        match cell {
            AtScore::Play(play) => self.plays.iter().position(|&listed| listed == play),
            AtScore::Cube(verdict) => Some(match verdict.action() {
                CubeAction::NoDoubleTake | CubeAction::NoDoubleBeaver => 0,
                CubeAction::DoubleTake | CubeAction::DoubleBeaver => 1,
                CubeAction::DoublePass => 2,
                CubeAction::TooGoodTake | CubeAction::TooGoodPass => 3,
            }),
            AtScore::NoCubeAction => None,
        }
    }
}

/// A cell opens the position at its score.
pub fn show_scores(
    ui: &mut Ui,
    inquiry: &Inquiry,
    glance: &Glance,
    pointing: &mut Pointing,
    commands: &mut Vec<Command>,
) {
    let situation = inquiry.subject().situation;
    let grid = inquiry.grid();
    let key = Key::of(grid);
    let entries = key.entries();
    let [own_name, other_name] =
        [situation.on_roll(), situation.on_roll().other()].map(|seat| glance.name(seat));
    let present = situation.stakes().away().map(|away| away.map(u32::from));
    let width = ui.available_width() - ui.spacing().scroll.allocated_width();
    Line::add(ui, 15.0).left(
        [0.0, -1.0],
        &say!("points-needed-down-across", own_name = own_name, other_name = other_name),
        HEADING,
    );
    ScrollArea::both().id_salt("scores").auto_shrink(false).min_scrolled_height(0.0).show(
        ui,
        |ui| {
            let side = grid.reach() as f32 + 1.0;
            let cell =
                vec2(((width - MARGIN) / (side - 1.0)).floor().clamp(NARROWEST, CELL.x), CELL.y);
            let overhang = vec2(cell.x - MARGIN, 0.0);
            let (whole, _) = ui.allocate_exact_size(side * cell - overhang, Sense::hover());
            let corner = whole.min - overhang;
            let line = |row: u32, column: u32| Line {
                ui,
                rect: Rect::from_min_size(corner + vec2(column as f32, row as f32) * cell, cell)
                    .shrink(1.0),
            };
            for own in 1..=grid.reach() {
                line(0, own).centre(&own.to_string(), DETAIL);
                let label = line(own, 0);
                Line { rect: label.rect.with_min_x(whole.left()), ..label }
                    .centre(&own.to_string(), DETAIL);
                for other in 1..=grid.reach() {
                    let Some(cell) = grid.at(own, other) else { continue };
                    let line = line(own, other);
                    let place = key.place(cell);
                    show_cell(line, place, place.map_or("–", |place| &entries[place].0));
                    let response =
                        ui.interact(line.rect, ui.scope_id().with((own, other)), Sense::click());
                    if present == Some([own, other]) || sheet::is_pointed_at(&response) {
                        ui.painter().rect_stroke(
                            line.rect,
                            2.0,
                            Stroke::new(1.5, INK),
                            StrokeKind::Inside,
                        );
                    }
                    if let (AtScore::Play(play), true) = (cell, sheet::is_pointed_at(&response)) {
                        pointing.hovered = Some(Pointed { play, dice: None });
                    }
                    if response.on_hover_text(describe(cell, [own, other])).clicked() {
                        commands.extend(
                            grid.situation(own, other).map(|at| {
                                Command::Desk(Room::Position(at.with_on_roll(NEAR)).into())
                            }),
                        );
                    }
                }
            }
            show_key(ui, &entries, width);
        },
    );
}

fn show_cell(line: Line, place: Option<usize>, mark: &str) {
    line.ui.painter().rect_filled(
        line.rect,
        2.0,
        place.map_or(RULE, |place| FILLS[place % FILLS.len()]),
    );
    line.centre(mark, Ink(12.5, if place.is_some() { INK } else { FAINT }));
}

fn show_key(ui: &mut Ui, entries: &[(String, String)], width: f32) {
    let is_narrow = entries.iter().all(|(_, words)| words.chars().count() <= 14);
    let columns = if is_narrow { 2 } else { 1 };
    let rows = entries.len().div_ceil(columns);
    let (whole, _) = ui.allocate_exact_size(vec2(width, rows as f32 * CELL.y), Sense::hover());
    let size = vec2(width / columns as f32, CELL.y);
    for (place, (mark, words)) in entries.iter().enumerate() {
        let corner = whole.min + vec2((place % columns) as f32, (place / columns) as f32) * size;
        show_cell(
            Line { ui, rect: Rect::from_min_size(corner, CELL).shrink(1.0) },
            Some(place),
            mark,
        );
        Line { ui, rect: Rect::from_min_size(corner, size) }.left(
            [CELL.x + 5.0, -1.0],
            words,
            Ink(12.5, INK),
        );
    }
}

fn describe(cell: AtScore, [own, other]: [u32; 2]) -> String {
    let words = match cell {
        AtScore::Play(play) => labels::play(play.play()),
        AtScore::Cube(verdict) => {
            let [rolling, taken] =
                [verdict.no_double, verdict.double_take].map(|equity| signed(equity.to_num(), 3));
            say!("no-double-taken", rolling = rolling, taken = taken)
        }
        AtScore::NoCubeAction => t("no-cube-action").into(),
    };
    say!("at-away-score", own = own, other = other, words = words)
}

pub fn show_rolls(ui: &mut Ui, inquiry: &Inquiry, glance: &Glance, pointing: &mut Pointing) {
    let rolls = inquiry.rolls();
    let situation = inquiry.subject().situation;
    let has_take = rolls.iter().any(|roll| roll.taken.is_some());
    let mean =
        rolls.iter().map(|roll| roll.equity * f64::from(roll.dice.ways()) / 36.0).sum::<f64>();
    let name = glance.name(situation.on_roll());
    Line::add(ui, 15.0).left(
        [0.0, -1.0],
        &say!("equities-for-whose-mean-is", name = name, mean = signed(mean, 3)),
        HEADING,
    );
    let heading = Line::above_list(ui, 15.0);
    heading.left([4.0, 34.0], t("roll"), HEADING);
    heading.left([34.0, -110.0], t("best-play"), HEADING);
    heading.right(-58.0, if has_take { t("no-double") } else { t("equity") }, HEADING);
    heading.right(-4.0, if has_take { t("taken") } else { t("luck") }, HEADING);
    heading.underline();
    let plays = listed(inquiry);
    let chosen = plays.iter().position(|&play| Some(play) == pointing.chosen);
    sheet::list(ui, "rolls", rolls.len(), ROW, chosen, |ui, index| {
        let (line, response) = sheet::row(ui, ROW, chosen == Some(index));
        show_roll(line, &rolls[index], mean, situation.phase() == Phase::ToMove(rolls[index].dice));
        pointing.follow(plays[index], &response);
    });
}

fn show_roll(line: Line, roll: &RollWorth, mean: f64, has_come: bool) {
    let luck = roll.equity - mean;
    let colour =
        INK.lerp_to_gamma(if luck > 0.0 { GOOD } else { BAD }, (luck.abs() as f32 / 0.2).min(1.0));
    let notation = labels::play(roll.play.play());
    line.left(
        [4.0, 34.0],
        &roll.dice.to_string(),
        Ink(15.0, if has_come { sheet::ACCENT } else { INK }),
    );
    line.left([34.0, -108.0], &notation, Ink(13.0, INK));
    line.right(-58.0, &signed(roll.equity, 3), Ink(14.5, colour));
    line.right(-4.0, &signed(roll.taken.unwrap_or(luck), 3), BODY);
}
