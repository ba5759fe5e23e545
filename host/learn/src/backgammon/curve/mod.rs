//! The learning curve: the network sits the same exam again and again, and a judge marks it.
//!
//! The answers are kept, not the marks, so that the whole curve can be marked again by a better
//! judge.

mod exam;
mod examiner;
mod marks;

use serde::Serialize;
use sheshbesh_play::internal::backgammon::rating;

use crate::chart::{Axis, Chart, Series};
pub(crate) use exam::{Exam, decisions};
pub use examiner::Examiner;
pub(crate) use marks::Marks;

/// One marked sitting.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct CurvePoint {
    /// Games played by then.
    pub games: u64,
    /// Processor time spent by then.
    pub cpu_seconds: f64,
    /// The equity lost per decision without lookahead, as the judge sees it.
    pub loss: f64,
}

/// Draws a learning curve as SVG. `judge` says who marked it.
pub fn curve_chart(points: &[CurvePoint], judge: &str) -> String {
    let last = points.last().copied().unwrap_or_default();
    // A run that starts from a strong network gains too little for a scale of ratios to show.
    let is_steep = points.iter().any(|point| point.loss > 4.0 * last.loss);
    let units = [(3600.0, "hours"), (60.0, "minutes")]
        .into_iter()
        .find(|(length, _)| last.cpu_seconds > 3.0 * length);
    let (length, unit) = units.unwrap_or((1.0, "seconds"));
    let points = points.iter().map(|point| [point.cpu_seconds / length, point.loss.max(1e-4), 0.0]);
    let chart = Chart {
        title: format!(
            "{:.4} lost per decision (PR {:.2}) after {} games",
            last.loss,
            rating(last.loss, 1),
            last.games
        ),
        method: format!(
            "the same unforced decisions each time, played without lookahead and judged by {judge}"
        ),
    };
    let time = Axis::linear(format!("CPU {unit}"));
    let label = "equity lost per decision";
    let loss = if is_steep { Axis::logarithmic(label) } else { Axis::linear(label) };
    chart.lines(&time, &loss, &[Series { name: String::new(), points: points.collect() }])
}
