//! Each player's colour, name and figures, in the top bar.

use egui::{Color32, Pos2, Stroke, Vec2, vec2};

use super::sheet::{ACCENT, DETAIL, FAINT, INK, Ink, Line};

const WIDEST: f32 = 215.0;
/// With less room than this for the terms, they are left out.
const LEAST_FOR_TERMS: f32 = 60.0;

pub struct Plate<'a> {
    pub colour: Color32,
    pub name: &'a str,
    /// In small letters under the name.
    pub detail: String,
    pub score: Option<u32>,
    /// The corner of the board at which the player's checkers come home, as -1 or 1 each way.
    pub home: Option<Vec2>,
    pub is_to_act: bool,
}

/// The plates go at the end of the line, and the terms before them.
pub fn show(line: Line, terms: &str, plates: &[Plate; 2]) {
    let width = (line.rect.width() / 2.0).min(WIDEST);
    let start = line.rect.width() - 2.0 * width;
    if start > LEAST_FOR_TERMS {
        line.right_within([8.0, start - 12.0], terms, Ink(13.5, FAINT));
    }
    for (plate, from) in plates.iter().zip([start, start + width]) {
        let rect = line.span([from, from + width - 5.0]).shrink2(vec2(0.0, 0.5));
        plate.show(Line { rect, ..line });
    }
}

impl Plate<'_> {
    fn show(&self, line: Line) {
        let edge = if self.is_to_act { ACCENT } else { Color32::TRANSPARENT };
        line.ui.painter().rect(
            line.rect,
            6.0,
            Color32::from_rgb(44, 36, 31),
            (1.0, edge),
            egui::StrokeKind::Inside,
        );
        let middle = line.rect.center().y;
        line.ui.painter().circle(
            Pos2::new(line.x(15.0), middle),
            8.5,
            self.colour,
            Stroke::new(1.0, FAINT),
        );
        let start = if self.home.is_some() { 52.0 } else { 31.0 };
        if let Some(home) = self.home {
            draw_route(line, Pos2::new(line.x(38.0), middle), home);
        }
        let score = self.score.map(|score| score.to_string()).unwrap_or_default();
        let end = -10.0 - 13.0 * score.len() as f32;
        let [upper, lower] = line.split(17.0);
        upper.left([start, end], self.name, Ink(14.0, INK));
        lower.left([start, end], &self.detail, DETAIL);
        line.right(-8.0, &score, Ink(22.0, INK));
    }
}

/// A horseshoe with an arrow's head, the way that the checkers go round the board.
fn draw_route(line: Line, centre: Pos2, home: Vec2) {
    let at = |x: f32, y: f32| centre + vec2(x, y) * home;
    let bend =
        (0..=8).map(|step| Vec2::angled(std::f32::consts::PI * (1.5 - step as f32 / 8.0)) * 5.0);
    let route = [at(6.0, -5.0)]
        .into_iter()
        .chain(bend.map(|point| at(point.x - 2.0, point.y)))
        .chain([at(7.0, 5.0)]);
    let stroke = Stroke::new(1.5, FAINT);
    line.ui.painter().line(route.collect(), stroke);
    line.ui.painter().line(vec![at(3.5, 1.8), at(7.0, 5.0), at(3.5, 8.2)], stroke);
}
