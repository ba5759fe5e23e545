//! The course of the match, as a line with a dot for each mistake.

use super::page::{Page, put};
use crate::backgammon::game::Seat;
use crate::backgammon::study::Grade;
use crate::backgammon::study::labels::action_label;

/// The plot has no size of its own, so that its labels and dots stay legible on a phone. These are
/// percentages of its box.
const LEFT: f64 = 1.0;
const WIDTH: f64 = 98.0;
const TOP: f64 = 4.0;
const HEIGHT: f64 = 84.0;
/// A game that is narrower than this has no room for its number.
const LEAST_LABELLED: f64 = 3.0;

impl Page<'_> {
    pub(super) fn graph(&mut self) {
        let course = self.analysis.course();
        let all = &self.analysis.moments;
        if course.points.len() < 2 {
            return;
        }
        let x = |place: usize| LEFT + WIDTH * place as f64 / (course.points.len() - 1) as f64;
        let y = |height: f64| TOP + HEIGHT * (1.0 - height);
        let measure = if course.lead.is_none() {
            "chance of winning the match"
        } else {
            "expected lead in points"
        };
        put!(self, "<h2>{}’s {measure}</h2>", self.name(Seat::First));
        put!(self, "<div class=graph><svg role=img aria-label=graph>");
        for height in [0.0, 0.25, 0.5, 0.75, 1.0] {
            put!(self, "<line class=grid x2=100% y1={0}% y2={0}% />", y(height));
            put!(self, "<text x=-22 y={}%>{}</text>", y(height), course.label(height));
        }
        let mut start = 0;
        for game in course.points.chunk_by(|(a, _), (b, _)| all[*a].game == all[*b].game) {
            let left = x(start);
            let right = x(start + game.len() - 1);
            if right - left > LEAST_LABELLED {
                put!(
                    self,
                    "<line class=grid x1={left:.2}% x2={left:.2}% y1={}% y2={}% />",
                    y(0.0),
                    y(1.0)
                );
                put!(
                    self,
                    "<text x={:.2}% y=95%>{}</text>",
                    left.midpoint(right),
                    all[game[0].0].game
                );
            }
            start += game.len();
        }
        let corner = |(place, &(_, height)): (usize, &(usize, f64))| {
            format!("{:.2},{:.1}", x(place), y(height))
        };
        let line: Vec<String> = course.points.iter().enumerate().map(corner).collect();
        put!(self, "<svg viewBox='0 0 100 100' preserveAspectRatio=none>");
        put!(self, "<polyline class=line points='{}'/></svg>", line.join(" "));
        for (place, &(index, height)) in course.points.iter().enumerate() {
            let moment = &all[index];
            let Some(grade) = moment.grade() else { continue };
            let made = action_label(&moment.situation, moment.action);
            put!(self, "<a class=by{} href='#m{index}'>", moment.seat.index());
            put!(self, "<circle class={grade} cx={:.2}% cy={:.1}% r=4.5>", x(place), y(height));
            put!(
                self,
                "<title>{}: {made}, {grade}</title></circle></a>",
                self.plain_name(moment.seat)
            );
        }
        put!(self, "</svg></div><p class='quiet key'>");
        for grade in Grade::ALL {
            put!(self, "<span><span class='dot {grade}'></span>{grade}</span>");
        }
        put!(
            self,
            "<span>The numbers below the line are the games. Each dot leads to its diagram.</span></p>"
        );
        put!(self, "<p class='quiet key'>In a diagram:");
        put!(self, "<span><span class='dot made'></span>the play that was made</span>");
        put!(self, "<span><span class='dot best'></span>the best play</span></p>");
    }
}
