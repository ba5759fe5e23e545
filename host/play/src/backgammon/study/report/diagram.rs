//! A board as an SVG drawing, with arrows for plays.

use std::fmt::Write;

use sheshbesh_engine::backgammon::{BAR, OFF, Play};

use crate::backgammon::game::{Phase, Seat, Situation};
use crate::backgammon::study::labels::terms_label;

const WIDTH: f64 = 478.0;
const POINT: f64 = 30.0;
const RADIUS: f64 = 13.5;
const LEFT: f64 = 44.0;
const TOP: f64 = 20.0;
const HEIGHT: f64 = 310.0;
const BAR_X: f64 = LEFT + 6.5 * POINT;
const TRAY_X: f64 = LEFT + 13.0 * POINT + 22.0;
const MIDDLE: f64 = TOP + HEIGHT / 2.0;
const TALLEST_STACK: u8 = 5;

/// Under a board that stands alone.
const CAPTION: f64 = 22.0;

/// What all the diagrams of a page refer to. The styles are named so as to touch nothing else of it.
pub(super) fn definitions() -> String {
    let mut svg = format!("<defs><style>{}</style>{}", include_str!("diagram.css"), empty_board());
    for (id, colour) in [("best", "#12a150"), ("made", "#e0342a")] {
        _ = write!(svg, r#"<marker id="bg-{id}" viewBox="0 0 4 4" refX="3" refY="2" "#);
        _ = write!(svg, r#"markerWidth="4" markerHeight="4" orient="auto">"#);
        _ = write!(svg, r#"<path d="M0 0L4 2L0 4z" fill="{colour}"/></marker>"#);
    }
    svg + "</defs>"
}

/// A whole SVG file, with the terms and the pips under the board.
pub(crate) fn lone_diagram(situation: &Situation, play: Option<&Play>) -> String {
    let height = HEIGHT + 2.0 * TOP + CAPTION;
    let seats = [situation.on_roll(), situation.on_roll().other()];
    let [own_score, other_score] = seats.map(|seat| situation.score()[seat.index()]);
    let [own_pips, other_pips] = seats.map(|seat| situation.side(seat).pips());
    let terms = terms_label(situation);
    let mut svg = String::from(r#"<svg xmlns="http://www.w3.org/2000/svg" class="bg-board" "#);
    _ = write!(svg, r#"width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}">"#);
    _ = write!(
        svg,
        r#"{}<rect class="bg-frame" width="{WIDTH}" height="{height}" rx="8"/>"#,
        definitions()
    );
    svg += &contents(situation, play.map(|play| (play, "best")).as_slice());
    _ = write!(svg, r#"<text class="caption" x="{}" y="{}">"#, WIDTH / 2.0, height - 14.0);
    _ = write!(svg, "{terms} · score {own_score}–{other_score} · pips {own_pips}–{other_pips}");
    svg + "</text></svg>"
}

fn empty_board() -> String {
    let mut svg = format!(
        r#"<g id="bg-board"><rect class="bg-frame" width="{WIDTH}" height="{}" rx="8"/>"#,
        HEIGHT + 2.0 * TOP
    );
    for (x, width) in
        [(LEFT, 6.0 * POINT), (LEFT + 7.0 * POINT, 6.0 * POINT), (TRAY_X - 15.0, 30.0)]
    {
        _ = write!(
            svg,
            r#"<rect class="bg-felt" x="{x}" y="{TOP}" width="{width}" height="{HEIGHT}"/>"#
        );
    }
    for point in 1..BAR {
        let x = column(point);
        let (edge, inwards) = edge(point);
        let shade = point % 2;
        let left = x - POINT / 2.0;
        let tip = edge + inwards * 128.0;
        let label = edge - inwards * 10.0;
        _ = write!(svg, r#"<path class="bg-point{shade}" d="M{left} {edge}h{POINT}L{x} {tip}z"/>"#);
        _ = write!(svg, r#"<text class="bg-number" x="{x}" y="{label}">{point}</text>"#);
    }
    svg + "</g>"
}

fn column(place: u8) -> f64 {
    let from_left = f64::from(if place <= 12 { 12 - place } else { place - 13 });
    match place {
        OFF => TRAY_X,
        BAR => BAR_X,
        _ => LEFT + POINT * (from_left + if from_left < 6.0 { 0.5 } else { 1.5 }),
    }
}

/// The edge that a place's stack grows from, and the direction in which it grows.
fn edge(place: u8) -> (f64, f64) {
    if place <= 12 { (TOP + HEIGHT, -1.0) } else { (TOP, 1.0) }
}

/// The centre of the checker that has `under` others beneath it, in the viewer's numbering.
fn centre(place: u8, under: u8) -> (f64, f64) {
    let (edge, inwards) = if place == BAR { (MIDDLE - 12.0, -1.0) } else { edge(place) };
    (column(place), edge + inwards * RADIUS * f64::from(2 * under.min(TALLEST_STACK - 1) + 1))
}

/// For a page that has the [`definitions`].
pub(super) fn diagram(situation: &Situation, plays: &[(&Play, &str)]) -> String {
    let area = format!("0 0 {WIDTH} {}", HEIGHT + 2.0 * TOP);
    let contents = contents(situation, plays);
    format!(
        r#"<svg class="bg-board" viewBox="{area}" role="img" aria-label="board">{contents}</svg>"#
    )
}

/// The situation from the side of the player on roll, with each play's arrows in its class.
fn contents(situation: &Situation, plays: &[(&Play, &str)]) -> String {
    let viewer = situation.on_roll();
    let mut svg = String::from(r##"<use href="#bg-board"/>"##);
    for seat in Seat::BOTH {
        draw_checkers(&mut svg, situation, seat);
    }
    if situation.rules().cube && !situation.is_crawford_game() {
        let y = MIDDLE
            + situation
                .cube_owner()
                .map_or(0.0, |owner| if owner == viewer { 135.0 } else { -135.0 });
        draw_square(&mut svg, "cube", (LEFT / 2.0, y), situation.cube());
    }
    if let Phase::ToMove(dice) = situation.phase() {
        for (die, x) in [(dice.high(), 9.4), (dice.low(), 10.6)] {
            draw_square(
                &mut svg,
                &format!("seat{}", viewer.index()),
                (LEFT + x * POINT, MIDDLE),
                die.into(),
            );
        }
    }
    for (index, (play, class)) in plays.iter().enumerate() {
        let mut counts = situation.side(viewer).counts();
        // Two plays often share a step, and then both arrows should show.
        let aside = 8.0 * index as f64 - 4.0 * (plays.len() - 1) as f64;
        for step in play.steps() {
            counts[usize::from(step.from)] -= 1;
            let [from, to] =
                [step.from, step.to].map(|place| centre(place, counts[usize::from(place)]));
            counts[usize::from(step.to)] += 1;
            _ = write!(
                svg,
                r#"<path class="arrow {class}" d="M{} {}L{} {}"/>"#,
                from.0,
                from.1 + aside,
                to.0,
                to.1 + aside
            );
        }
    }
    svg
}

fn draw_checkers(svg: &mut String, situation: &Situation, seat: Seat) {
    let own = seat == situation.on_roll();
    let class = format!("seat{}", seat.index());
    // The opponent's half is the viewer's, flipped from top to bottom.
    let flip = |y: f64| if own { y } else { 2.0 * MIDDLE - y };
    for place in 1..=BAR {
        let count = situation.side(seat).on(place);
        for under in 0..count.min(TALLEST_STACK) {
            let (x, y) = centre(place, under);
            _ = write!(
                svg,
                r#"<circle class="{class}" cx="{x}" cy="{}" r="{}"/>"#,
                flip(y),
                RADIUS - 0.5
            );
        }
        if count > TALLEST_STACK {
            let (x, y) = centre(place, count);
            _ = write!(svg, r#"<text class="on-{class}" x="{x}" y="{}">{count}</text>"#, flip(y));
        }
    }
    for off in 0..situation.side(seat).on(OFF) {
        let x = TRAY_X - RADIUS;
        let y = flip(TOP + HEIGHT - 5.0 - 9.0 * f64::from(off)) - 4.0;
        _ = write!(svg, r#"<rect class="{class}" x="{x}" y="{y}" width="27" height="8" rx="2"/>"#);
    }
}

fn draw_square(svg: &mut String, class: &str, (x, y): (f64, f64), number: u32) {
    _ = write!(
        svg,
        r#"<rect class="{class}" x="{}" y="{}" width="28" height="28" rx="5"/>"#,
        x - 14.0,
        y - 14.0
    );
    _ = write!(svg, r#"<text class="on-{class}" x="{x}" y="{y}">{number}</text>"#);
}
