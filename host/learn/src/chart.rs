//! Line and bar charts, as SVG.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use sheshbesh_play::internal::printable;

const WIDTH: u32 = 840;
const FONT: &str = "sans-serif";
const GREY: RGBColor = RGBColor(100, 100, 100);
const GRID: RGBColor = RGBColor(228, 228, 228);
const INKS: [RGBColor; 8] = [
    RGBColor(43, 93, 140),
    RGBColor(214, 110, 30),
    RGBColor(46, 139, 87),
    RGBColor(170, 50, 70),
    RGBColor(120, 85, 165),
    RGBColor(130, 100, 60),
    RGBColor(30, 160, 175),
    RGBColor(110, 110, 110),
];

type Page<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn std::error::Error>>;

/// What is measured along one side of a chart.
#[derive(Clone, Debug)]
pub struct Axis {
    label: String,
    logarithmic: bool,
    /// No scale goes above this.
    most: f64,
    /// Named values, each drawn as a dashed line across a line chart whose y axis this is.
    marks: Vec<(String, f64)>,
}

impl Axis {
    /// With equal steps.
    pub fn linear(label: impl Into<String>) -> Self {
        Self { label: label.into(), logarithmic: false, most: f64::INFINITY, marks: Vec::new() }
    }

    /// With equal steps, for shares of 100.
    pub fn percent(label: &str) -> Self {
        Self { most: 100.0, ..Self::linear(format!("{label}, %")) }
    }

    /// With equal ratios, for values above zero.
    pub fn logarithmic(label: impl Into<String>) -> Self {
        Self { logarithmic: true, ..Self::linear(label) }
    }

    /// The same with these named values to compare with.
    #[must_use]
    pub fn marked(self, marks: &[(&str, f64)]) -> Self {
        Self { marks: marks.iter().map(|&(name, value)| (name.into(), value)).collect(), ..self }
    }

    /// A scale from round number to round number that takes in all the `values`.
    fn around(&self, values: impl Iterator<Item = f64> + Clone) -> Scale {
        let values = values.chain(self.marks.iter().map(|&(_, value)| value));
        let values =
            values.filter(|&value| value.is_finite() && (value > 0.0 || !self.logarithmic));
        let low = values.clone().reduce(f64::min).unwrap_or(1.0).min(self.most - 1.0);
        let high = values.clone().fold(low + 1e-3 * low.abs().max(1e-3), f64::max).min(self.most);
        let least_step = if values.clone().all(|value| value.fract() == 0.0) { 1.0 } else { 0.0 };
        let round = |digits: &'static [f64]| {
            (-9..15)
                .flat_map(move |power| digits.iter().map(move |digit| digit * 10f64.powi(power)))
        };
        let ticks = if self.logarithmic {
            let all = || round(if high / low > 300.0 { &[1.0] } else { &[1.0, 2.0, 5.0] });
            let first = all().take_while(|&tick| tick <= low).count().saturating_sub(1);
            all().take(all().take_while(|&tick| tick < high).count() + 1).skip(first).collect()
        } else {
            let fits = |step: &f64| *step >= least_step && (high - low) / step <= 8.0;
            let step = round(&[1.0, 2.0, 5.0]).find(fits).unwrap_or(high);
            let steps = (low / step).floor() as i64..=(high / step).ceil() as i64;
            steps.map(|number| number as f64 * step).collect()
        };
        Scale { ticks, logarithmic: self.logarithmic }
    }
}

struct Scale {
    ticks: Vec<f64>,
    logarithmic: bool,
}

impl Ranged for Scale {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        let Range { start, end } = self.range();
        let [value, start, end] = [value.clamp(start, end), start, end]
            .map(|value| if self.logarithmic { value.ln() } else { value });
        from + ((value - start) / (end - start) * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.max_num_points() == 0 { Vec::new() } else { self.ticks.clone() }
    }

    fn range(&self) -> Range<f64> {
        self.ticks[0]..self.ticks[self.ticks.len() - 1]
    }
}

fn tick_label(value: &f64) -> String {
    let (size, unit) = [(1e9, "G"), (1e6, "M"), (1e3, "k")]
        .into_iter()
        .find(|(size, _)| value.abs() >= *size)
        .unwrap_or((1.0, ""));
    format!("{}{unit}", (value / size * 1e6).round() / 1e6 + 0.0)
}

/// One line of a chart.
#[derive(Clone, Debug)]
pub struct Series {
    /// For the legend, which a chart of one line does not have.
    pub name: String,
    /// Each x, y, and half the width of y's interval, which may be zero.
    pub points: Vec<[f64; 3]>,
}

/// A chart's words.
#[derive(Clone, Debug)]
pub struct Chart {
    /// What it shows.
    pub title: String,
    /// How that was measured.
    pub method: String,
}

impl Chart {
    fn draw(&self, height: u32, body: impl FnOnce(&Page) -> Drawn) -> String {
        let mut svg = String::new();
        let draw = |svg: &mut String| -> Drawn {
            let page = SVGBackend::with_string(svg, (WIDTH, height)).into_drawing_area();
            page.fill(&WHITE)?;
            page.draw_text(&printable(&self.title), &(FONT, 24).into(), (24, 14))?;
            page.draw_text(
                &printable(&self.method),
                &(FONT, 16).into_font().color(&GREY),
                (24, 42),
            )?;
            body(&page.margin(72, 12, 12, 28))?;
            Ok(page.present()?)
        };
        draw(&mut svg).expect("drawing into a string cannot fail");
        svg
    }

    /// Lines, each with its interval as a band.
    pub fn lines(&self, x: &Axis, y: &Axis, series: &[Series]) -> String {
        self.draw(480, |page| plot(page, x, y, series, series))
    }

    /// Several sets of lines over the same axes, two abreast, each under its heading.
    pub fn panels(&self, x: &Axis, y: &Axis, panels: &[(String, Vec<Series>)]) -> String {
        let rows = panels.len().div_ceil(2).max(1);
        let all: Vec<_> = panels.iter().flat_map(|(_, series)| series.clone()).collect();
        self.draw(84 + 330 * rows as u32, |page| {
            let mut places = page.split_evenly((rows, 2)).into_iter().zip(panels);
            places.try_for_each(|(place, (heading, series))| {
                place.draw_text(heading, &(FONT, 18).into(), (66, 6))?;
                plot(&place.margin(30, 6, 0, 10), x, y, series, &all)
            })
        })
    }

    /// A bar for each name, value, and half the width of its interval.
    pub fn bars(&self, axis: &Axis, bars: &[(String, f64, f64)]) -> String {
        let ends = bars.iter().flat_map(|(_, value, margin)| [value - margin, value + margin]);
        let scale = axis.around(ends.chain([0.0]));
        let count = bars.len() as f64;
        let longest = bars.iter().map(|bar| bar.0.chars().count()).max().unwrap_or(0) as u32;
        self.draw(136 + 44 * bars.len() as u32, |page| {
            let mut chart = ChartBuilder::on(page)
                .x_label_area_size(44)
                .margin_right(28)
                .margin_left((24 + 8 * longest).min(WIDTH / 2))
                .build_cartesian_2d(scale, 0.0..count.max(1.0))?;
            chart
                .configure_mesh()
                .disable_y_mesh()
                .max_light_lines(0)
                .bold_line_style(GRID)
                .label_style((FONT, 16))
                .x_label_formatter(&tick_label)
                .x_desc(&axis.label)
                .draw()?;
            let words = |side| TextStyle::from((FONT, 17)).pos(Pos::new(side, VPos::Center));
            let left = chart.x_range().start;
            let corner = page.get_base_pixel();
            for (row, (name, value, margin)) in bars.iter().enumerate() {
                let middle = count - row as f64 - 0.5;
                let bar = [(0.0, middle - 0.3), (*value, middle + 0.3)];
                chart.draw_series([Rectangle::new(bar, INKS[0].mix(0.8).filled())])?;
                let interval = [(value - margin, middle), (value + margin, middle)];
                chart.draw_series([PathElement::new(interval, BLACK.stroke_width(2))])?;
                let labels = [
                    (name.clone(), left, -10, HPos::Right),
                    (format!("{value:.1}"), (value + margin).max(0.0), 8, HPos::Left),
                ];
                for (text, at, gap, side) in labels {
                    let (x, y) = chart.backend_coord(&(at, middle));
                    page.draw_text(
                        &printable(&text),
                        &words(side),
                        (x + gap - corner.0, y - corner.1),
                    )?;
                }
            }
            Ok(())
        })
    }
}

/// The scales take in all of `among`.
fn plot(page: &Page, x: &Axis, y: &Axis, series: &[Series], among: &[Series]) -> Drawn {
    let points = among.iter().flat_map(|line| &line.points);
    let across = x.around(points.clone().map(|point| point[0]));
    let up =
        y.around(points.flat_map(|&[_, y, margin]| [(y - margin).max(y.min(0.0)), y + margin]));
    let mut chart = ChartBuilder::on(page)
        .x_label_area_size(44)
        .y_label_area_size(if y.logarithmic { 76 } else { 64 })
        .build_cartesian_2d(across, up)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(GRID)
        .label_style((FONT, 16))
        .x_label_formatter(&tick_label)
        .y_label_formatter(&tick_label)
        .x_desc(&x.label)
        .y_desc(&y.label)
        .draw()?;
    let Range { start: left, end: right } = chart.x_range();
    for (name, value) in &y.marks {
        let ends = [(left, *value), (right, *value)];
        chart.draw_series(DashedLineSeries::new(ends, 6, 4, GREY.into()))?;
        let words = Text::new(name.clone(), (8, -17), (FONT, 16).into_font().color(&GREY));
        chart.draw_series([EmptyElement::at(ends[0]) + words])?;
    }
    for (line, &ink) in series.iter().zip(INKS.iter().cycle()) {
        let edge =
            |sign: f64| line.points.iter().map(move |&[x, y, margin]| (x, y + sign * margin));
        let band: Vec<_> = edge(1.0).chain(edge(-1.0).rev()).collect();
        chart.draw_series([Polygon::new(band, ink.mix(0.15))])?;
        let dot = if line.points.len() > 12 { 2 } else { 4 };
        chart
            .draw_series(LineSeries::new(edge(0.0), ink.filled().stroke_width(2)).point_size(dot))?
            .label(&line.name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], ink.stroke_width(3)));
    }
    if series.len() > 1 {
        // The legend goes where it has the fewest points under it.
        let (across, down) = chart.plotting_area().get_pixel_range();
        let covered = |is_right, level: i32| {
            let pixels = series
                .iter()
                .flat_map(|line| &line.points)
                .map(|&[x, y, _]| chart.backend_coord(&(x, y)));
            let is_under = |&(x, y): &(i32, i32)| {
                let x = if is_right { across.end - x } else { x - across.start };
                let height = 20 + 20 * series.len() as i32;
                let top = down.start + (down.end - down.start - height) * level / 2;
                x < 220 && (top..=top + height).contains(&y)
            };
            pixels.filter(is_under).count()
        };
        let corners = [
            (SeriesLabelPosition::LowerRight, covered(true, 2)),
            (SeriesLabelPosition::UpperRight, covered(true, 0)),
            (SeriesLabelPosition::UpperLeft, covered(false, 0)),
            (SeriesLabelPosition::MiddleRight, covered(true, 1)),
        ];
        let (corner, _) =
            corners.into_iter().min_by_key(|corner| corner.1).expect("there are four");
        chart
            .configure_series_labels()
            .position(corner)
            .label_font((FONT, 16))
            .background_style(WHITE.mix(0.85))
            .border_style(GRID)
            .draw()?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_keeps_to_whole_counts_and_ends_at_a_hundred_percent() {
        let ticks = |axis: Axis, values: [f64; 2]| axis.around(values.into_iter()).ticks;
        assert_eq!(ticks(Axis::linear("generation"), [1.0, 3.0]), [1.0, 2.0, 3.0]);
        assert_eq!(
            ticks(Axis::percent("won"), [15.0, 104.5]),
            [0.0, 20.0, 40.0, 60.0, 80.0, 100.0]
        );
        assert_eq!(ticks(Axis::percent("won"), [100.0, 100.0]), [99.0, 100.0]);
    }
}
