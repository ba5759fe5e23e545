//! The progress page: PR over time, and where the equity goes.

use egui::{Align2, FontId, Pos2, Rect, ScrollArea, Sense, Stroke, Ui, lerp, pos2, vec2};
use sheshbesh_play::internal::backgammon::rating;
use sheshbesh_store::internal::history::{Due, Leak, Progress};

use super::super::command::{Command, FileFor, Question};
use super::super::errands::{Errand, Source};
use super::super::labels;
use crate::controls::sheet::{
    self, ACCENT, BODY, DETAIL, FAINT, HEADING, INK, Ink, LINE, Line, RULE,
};
use crate::controls::{bars, dialog};
use crate::words::{is_right_to_left, say, t};

/// The line through the latest matches is the PR of so many together.
const SMOOTHED: usize = 5;
const CHART: f32 = 124.0;

pub struct ProgressPage {
    progress: Box<Progress>,
    is_by_month: bool,
}

/// One match or one month in the chart.
struct Point<'a> {
    rating: f64,
    /// The height of the line there.
    trend: f64,
    date: &'a str,
    words: String,
    id: Option<i64>,
}

impl ProgressPage {
    pub fn new(progress: Box<Progress>) -> Self {
        Self {
            is_by_month: progress.matches > progress.recent.len() && progress.months.len() > 2,
            progress,
        }
    }

    /// Returns whether it is done.
    pub fn show(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) -> bool {
        let add = (t("add-matches"), Some(Command::Ask(Question::File(FileFor::History))));
        if self.progress.matches == 0 {
            ui.heading(t("your-progress"));
            ui.label(t("history-is-empty"));
            return dialog::answers(ui, vec![add, (t("close"), None)], commands);
        }
        let room = ui.ctx().content_rect().size();
        let asked = commands.len();
        let height = room.y - 110.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            sheet::compact(ui);
            self.figures(ui);
            self.over_time(ui, commands);
            ui.columns(2, |columns| {
                columns.rotate_left(usize::from(is_right_to_left()));
                columns[0].with_layout(bars::column(), |ui| self.leaks(ui, false, commands));
                columns[1].with_layout(bars::column(), |ui| {
                    self.leaks(ui, true, commands);
                    self.practice(ui);
                });
            });
        });
        let practise = (t("practise"), Some(Command::Errand(Errand::Practice)));
        dialog::answers(ui, vec![practise, add, (t("close"), None)], commands)
            || commands.len() > asked
    }

    fn figures(&self, ui: &mut Ui) {
        let progress = &self.progress;
        let rated =
            |rating: Option<f64>| rating.map_or("–".into(), |rating| format!("{rating:.1}"));
        let figures = [
            (t("your-pr-lower-is-better"), rated(progress.rating), Ink(32.0, ACCENT)),
            (t("checker-play"), rated(progress.checker_rating), Ink(22.0, INK)),
            (t("cube"), rated(progress.cube_rating), Ink(22.0, INK)),
            (t("matches"), progress.matches.to_string(), Ink(22.0, INK)),
            (t("decisions"), progress.decisions.to_string(), Ink(22.0, INK)),
        ];
        let [titles, numbers] = Line::add(ui, 56.0).split(18.0);
        let step = titles.rect.width() / 5.5;
        for (column, (title, number, ink)) in [0.0, 1.5, 2.5, 3.5, 4.5].into_iter().zip(figures) {
            titles.left([column * step, -1.0], title, DETAIL);
            numbers.left([column * step, -1.0], &number, ink);
        }
    }

    fn over_time(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.is_by_month, false, t("latest-matches"));
            ui.selectable_value(&mut self.is_by_month, true, t("by-month"));
            if !self.is_by_month {
                ui.weak(say!("chart-note", smoothed = SMOOTHED));
            }
        });
        let points = if self.is_by_month { self.months() } else { self.matches() };
        let clicked = chart(ui, &points).and_then(|point| point.id);
        commands.extend(clicked.map(|id| Command::Errand(Errand::Review(Source::History(id)))));
    }

    fn months(&self) -> Vec<Point<'_>> {
        let points = self.progress.months.iter().map(|month| Point {
            rating: month.rating,
            trend: month.rating,
            date: &month.month,
            words: say!(
                "month-rating",
                month = month.month,
                rating = format!("{:.1}", month.rating),
                matches = month.matches
            ),
            id: None,
        });
        points.collect()
    }

    fn matches(&self) -> Vec<Point<'_>> {
        let recent = &self.progress.recent;
        let points = recent.iter().enumerate().map(|(index, played)| {
            let together = &recent[(index + 1).saturating_sub(SMOOTHED)..=index];
            let weighted: f64 =
                together.iter().map(|played| played.rating * played.decisions as f64).sum();
            let decisions: usize = together.iter().map(|played| played.decisions).sum();
            Point {
                rating: played.rating,
                trend: weighted / decisions.max(1) as f64,
                date: &played.date,
                words: say!(
                    "match-rating",
                    date = played.date,
                    opponent = played.opponent,
                    rating = format!("{:.1}", played.rating)
                ),
                id: Some(played.id),
            }
        });
        points.collect()
    }

    /// Each row leads to its positions.
    fn leaks(&self, ui: &mut Ui, is_cube: bool, commands: &mut Vec<Command>) {
        let all = &self.progress.kinds;
        let most = all.first().map_or(1.0, |leak| leak.loss.max(f64::EPSILON));
        ui.spacing_mut().item_spacing.y = 0.0;
        let heading = Line::add(ui, 24.0);
        heading.left(
            [6.0, -150.0],
            if is_cube { t("where-the-cube-costs") } else { t("where-the-checkers-cost") },
            HEADING,
        );
        heading.right(-150.0, t("mistakes"), HEADING);
        heading.right(-10.0, t("share-of-your-pr"), HEADING);
        heading.underline();
        for &Leak { kind, mistakes, loss, .. } in
            all.iter().filter(|leak| leak.kind.is_cube() == is_cube)
        {
            let (line, response) = sheet::row(ui, 22.0, false);
            line.left([6.0, -186.0], labels::kind(kind), BODY);
            line.right(-150.0, &mistakes.to_string(), Ink(13.0, FAINT));
            line.bar([-136.0, -54.0], (loss / most) as f32, ACCENT);
            line.right(
                -10.0,
                &format!("{:.2}", rating(loss, self.progress.decisions)),
                Ink(15.0, INK),
            );
            if response.clicked() && mistakes > 0 {
                commands.push(Command::Errand(Errand::Mistakes(kind)));
            }
        }
    }

    fn practice(&self, ui: &mut Ui) {
        let count = |count| format!("{count}{}", if count == Due::MOST { "+" } else { "" });
        let Due { due, new } = self.progress.practice;
        Line::add(ui, 30.0).left([6.0, -1.0], t("choose-a-row-to-see"), DETAIL);
        let [title, numbers] = Line::add(ui, 48.0).split(20.0);
        title.left([6.0, -1.0], t("problems-from-your-errors"), DETAIL);
        numbers.left(
            [6.0, -1.0],
            &say!("problems-due", due = count(due), new = count(new)),
            Ink(18.0, INK),
        );
    }
}

/// Returns the point that has been clicked.
fn chart<'p>(ui: &mut Ui, points: &'p [Point<'p>]) -> Option<&'p Point<'p>> {
    let (whole, response) = ui.allocate_exact_size(vec2(ui.available_width(), CHART), Sense::CLICK);
    let plot = Rect::from_min_max(whole.min + vec2(34.0, 8.0), whole.max - vec2(14.0, 20.0));
    let top = 4.0 * (points.iter().fold(1.0, |top: f64, point| top.max(point.rating)) / 4.0).ceil();
    let y = |rating: f64| lerp(plot.bottom()..=plot.top(), (rating / top) as f32);
    let x = |index: usize| lerp(plot.x_range(), (index as f32 + 0.5) / points.len() as f32);
    let painter = ui.painter();
    let label = |at: Pos2, align, text: &str| {
        painter.text(at, align, text, FontId::proportional(11.5), FAINT)
    };
    for level in [0.0, top / 2.0, top] {
        painter.hline(plot.x_range(), y(level), Stroke::new(1.0, RULE));
        label(pos2(plot.left() - 8.0, y(level)), Align2::RIGHT_CENTER, &level.to_string());
    }
    label(plot.left_bottom() + vec2(0.0, 4.0), Align2::LEFT_TOP, points.first()?.date);
    label(plot.right_bottom() + vec2(0.0, 4.0), Align2::RIGHT_TOP, points.last()?.date);
    let line = points.iter().enumerate().map(|(index, point)| pos2(x(index), y(point.trend)));
    painter.line(line.collect(), Stroke::new(2.0, LINE));
    let distance = |at: Pos2, index: usize| (x(index) - at.x).abs();
    let pointed = response.hover_pos().and_then(|at| {
        (0..points.len()).min_by(|&a, &b| distance(at, a).total_cmp(&distance(at, b)))
    });
    for (index, point) in points.iter().enumerate() {
        let radius = if pointed == Some(index) { 5.0 } else { 2.8 };
        painter.circle_filled(pos2(x(index), y(point.rating)), radius, ACCENT);
    }
    let point = &points[pointed?];
    painter.text(
        plot.center_bottom() + vec2(0.0, 4.0),
        Align2::CENTER_TOP,
        &point.words,
        FontId::proportional(12.5),
        INK,
    );
    response.clicked().then_some(point)
}
