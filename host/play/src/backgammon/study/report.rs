//! An analysis as one HTML page, with no script and nothing to fetch.

use std::fmt::Write;

use sheshbesh_engine::backgammon::{Chances, CubeVerdict, JudgedPlay};

use super::diagram::{diagram, empty_board};
use super::labels::{analysis_method, depth_label};
use super::{Analysis, Choice, Decision, Grade, Moment, Review};
use crate::backgammon::formats::xgid;
use crate::backgammon::game::{Action, Record};

/// The page for a record and its analysis.
pub fn html_report(record: &Record, analysis: &Analysis) -> String {
    html_report_with(record, analysis, &[])
}

/// The same, with sentences about the file under the summary, such as what had to be skipped.
pub fn html_report_with(record: &Record, analysis: &Analysis, notices: &[String]) -> String {
    let names = record.names().clone().map(|name| html_escape::encode_safe(&name).into_owned());
    let mut page = Page { html: String::new(), record, analysis, names };
    page.head();
    page.summary();
    for notice in notices {
        page.html += &format!("<p class=quiet>{}</p>\n", html_escape::encode_safe(notice));
    }
    page.graph();
    (1..=record.games().len()).for_each(|game| page.game(game));
    page.html + "</body></html>\n"
}

struct Page<'a> {
    html: String,
    record: &'a Record,
    analysis: &'a Analysis,
    /// Already escaped.
    names: [String; 2],
}

macro_rules! put {
    ($page:expr, $($format:tt)+) => { _ = writeln!($page.html, $($format)+) };
}

fn graded(moment: &Moment) -> Option<(&Review, Grade)> {
    moment.review.as_ref().and_then(|review| Some((review, review.grade()?)))
}

fn percentages(chances: &Chances) -> [String; 2] {
    [*chances, chances.turned()].map(|side| {
        let [win, gammon, backgammon, ..] =
            side.to_array().map(|chance| 100.0 * chance.to_num::<f64>());
        format!("{win:.1}&nbsp;<span class=quiet>{gammon:.1}&nbsp;{backgammon:.1}</span>")
    })
}

impl Page<'_> {
    fn head(&mut self) {
        let [first, second] = &self.names;
        let now = self.record.now();
        put!(self, "<!doctype html><html lang=en><head><meta charset=utf-8>");
        put!(self, "<meta name=viewport content='width=device-width, initial-scale=1'>");
        put!(
            self,
            "<title>{first} against {second}</title><style>{}</style></head><body>",
            include_str!("report.css")
        );
        put!(self, "<svg width=0 height=0 style='position:absolute'><defs>{}", empty_board());
        for (id, colour) in [("best", "#12a150"), ("made", "#e0342a")] {
            put!(
                self,
                "<marker id={id} viewBox='0 0 4 4' refX=3 refY=2 markerWidth=4 markerHeight=4 orient=auto>"
            );
            put!(self, "<path d='M0 0L4 2L0 4z' fill='{colour}'/></marker>");
        }
        put!(
            self,
            "</defs></svg><h1>{first} {} – {} {second}</h1>",
            now.score()[0],
            now.score()[1]
        );
        let kind = match now.rules().length {
            0 => "Money session".into(),
            length => format!("Match to {length}"),
        };
        put!(
            self,
            "<p class=quiet>{kind}, analysed by sheshbesh {}.</p>",
            analysis_method(self.analysis)
        );
    }

    fn summary(&mut self) {
        put!(self, "<div class=scroll><table><tr><th>Player<th>Rating (PR)<th>Class<th>Decisions");
        put!(self, "<th>Checker loss<th>Cube loss<th>Doubtful<th>Errors<th>Blunders<th>Luck");
        for (seat, player) in self.analysis.players.iter().enumerate() {
            put!(self, "<tr><td><span class='chip seat{seat}'></span>{}", self.names[seat]);
            put!(
                self,
                "<td><b>{:.1}</b><td>{}<td>{}",
                player.rating,
                player.class(),
                player.decisions
            );
            put!(self, "<td>{:.3}<td>{:.3}", player.checker_loss, player.cube_loss);
            put!(
                self,
                "<td>{}<td>{}<td>{}<td>{:+.2}",
                player.doubtful,
                player.errors,
                player.blunders,
                player.luck
            );
        }
        put!(
            self,
            "</table></div><p class=quiet>The rating is 500 times the equity lost per decision: lower is better."
        );
        put!(self, "A doubtful move loses 0.02 or more, an error 0.04, a blunder 0.08.</p>");
    }

    fn graph(&mut self) {
        let moments = self.analysis.moments.iter().enumerate();
        let points: Vec<_> =
            moments.filter_map(|(index, moment)| Some((index, moment, moment.standing?))).collect();
        if points.len() < 2 {
            return;
        }
        let is_match = self.record.now().rules().is_match();
        let reach = points.iter().fold(1.0, |reach: f64, point| reach.max(point.2.abs()));
        let (low, high) = if is_match {
            (0.0, 1.0)
        } else {
            (-2.0 * (reach / 2.0).ceil(), 2.0 * (reach / 2.0).ceil())
        };
        let x = |place: usize| 52.0 + 890.0 * place as f64 / (points.len() - 1) as f64;
        let y = |standing: f64| 224.0 - 204.0 * (standing - low) / (high - low);
        let measure =
            if is_match { "chance of winning the match" } else { "expected lead in points" };
        put!(
            self,
            "<h2>{}’s {measure}</h2><svg class=graph viewBox='0 0 960 256' role=img aria-label=graph>",
            self.names[0]
        );
        for level in (0..=4).map(|quarter| low + (high - low) * f64::from(quarter) / 4.0) {
            let label = if is_match { format!("{}%", 100.0 * level) } else { format!("{level:+}") };
            put!(
                self,
                "<path class=grid d='M52 {0}H942'/><text x=28 y={0}>{label}</text>",
                y(level)
            );
        }
        let mut start = 0;
        for game in points.chunk_by(|a, b| a.1.game == b.1.game) {
            let left = x(start);
            let right = x(start + game.len() - 1);
            if right - left > 48.0 {
                put!(self, "<path class=grid d='M{left:.1} 20V224'/>");
                put!(
                    self,
                    "<text x={:.1} y=240>Game {}</text>",
                    (left + right) / 2.0,
                    game[0].1.game
                );
            }
            start += game.len();
        }
        let line: Vec<_> = points
            .iter()
            .enumerate()
            .map(|(place, point)| format!("{:.1},{:.1}", x(place), y(point.2)))
            .collect();
        put!(self, "<polyline class=line points='{}'/>", line.join(" "));
        for (place, &(index, moment, standing)) in points.iter().enumerate() {
            let Some((review, grade)) = graded(moment) else { continue };
            put!(
                self,
                "<a href='#m{index}'><circle class={grade} cx={:.1} cy={:.1} r=4.5>",
                x(place),
                y(standing)
            );
            put!(
                self,
                "<title>{}: {}, {grade}</title></circle></a>",
                self.names[moment.seat.index()],
                review.made
            );
        }
        put!(self, "</svg><p class=quiet>Each dot is a mistake, and leads to its diagram. ");
        put!(
            self,
            "There the red arrows are the play that was made, and the green ones the best.</p>"
        );
    }

    fn game(&mut self, number: usize) {
        let game = &self.record.games()[number - 1];
        let [first, second] = game.start().score();
        let all = &self.analysis.moments;
        let result = game.now().outcome().map_or("unfinished".into(), |outcome| {
            format!("{} wins {}", self.names[outcome.winner.index()], outcome.points)
        });
        let crawford = if game.start().is_crawford_game() { ", Crawford" } else { "" };
        put!(
            self,
            "<h2>Game {number} <span class=quiet>at {first}–{second}{crawford}: {result}</span></h2>"
        );
        let range = all.partition_point(|moment| moment.game < number)
            ..all.partition_point(|moment| moment.game <= number);
        put!(self, "<details><summary>Every move</summary><table class=moves>");
        range.clone().for_each(|index| self.move_row(index));
        put!(self, "</table></details>");
        range.for_each(|index| self.mistake(index));
    }

    fn move_row(&mut self, index: usize) {
        let moment = &self.analysis.moments[index];
        let what = match (moment.action, moment.situation.phase()) {
            (Action::Play(candidate), crate::backgammon::game::Phase::ToMove(dice)) => {
                format!("{dice}: {}", candidate.play())
            }
            (Action::Open(..) | Action::Roll(_), _) if graded(moment).is_none() => return,
            (Action::Resign(..), _) => "resigns".into(),
            _ => moment
                .review
                .as_ref()
                .map_or(moment.action.to_string(), |review| review.made.clone()),
        };
        put!(
            self,
            "<tr><td>{}<td>{}<td>{what}<td>",
            moment.move_number,
            self.names[moment.seat.index()]
        );
        if let Some((review, grade)) = graded(moment) {
            put!(self, "<a class='grade {grade}' href='#m{index}'>{grade}</a> −{:.3}", review.loss);
        }
    }

    fn mistake(&mut self, index: usize) {
        let moment = &self.analysis.moments[index];
        let Some((review, grade)) = graded(moment) else { return };
        let (arrows, question) = match (&review.choice, &moment.action) {
            (Choice::Checker(dice, plays), Action::Play(made)) => (
                vec![(made.play(), "made"), (plays[0].candidate.play(), "best")],
                format!("to play {dice}"),
            ),
            (_, Action::Roll(_) | Action::Double) => (vec![], "on roll".into()),
            _ => (vec![], "is doubled".into()),
        };
        let seat = moment.seat.index();
        put!(self, "<article id=m{index}>{}<div>", diagram(&moment.situation, &arrows));
        put!(
            self,
            "<h3><span class='chip seat{seat}'></span>Move {}: {} {question}",
            moment.move_number,
            self.names[seat]
        );
        put!(self, "<span class='grade {grade}'>{grade}</span></h3>");
        put!(
            self,
            "<p>Chose <b>{}</b>, which loses {:.3}. Best is <b>{}</b>.</p>",
            review.made,
            review.loss,
            review.best
        );
        match &review.choice {
            Choice::Checker(_, plays) => self.plays(plays, review.decision),
            Choice::Cube(verdict) => self.cube(verdict, moment.situation.on_roll().index()),
        }
        put!(self, "<code>{}</code></div></article>", xgid(&moment.situation));
    }

    fn plays(&mut self, plays: &[JudgedPlay], made: Decision) {
        put!(
            self,
            "<div class=scroll><table><tr><th>Play<th>Equity<th>Win, g, bg %<th>Lose, g, bg %<th>Depth"
        );
        for (place, play) in plays.iter().enumerate() {
            let notation = play.candidate.play();
            let [wins, losses] = percentages(&play.chances);
            let is_made = made.play().is_some_and(|made| made.result() == play.candidate.result());
            let class = match (place, is_made) {
                (0, _) => "best",
                (_, true) => "made",
                _ => "",
            };
            put!(self, "<tr class='{class}'><td>{notation}<td>{:+.3}", play.equity);
            put!(self, "<td>{wins}<td>{losses}<td>{}", depth_label(play.ply, play.basis));
        }
        put!(self, "</table></div>");
    }

    fn cube(&mut self, verdict: &CubeVerdict, doubler: usize) {
        put!(self, "<table><tr><th>{}<th>Equity for {}", verdict.action(), self.names[doubler]);
        put!(
            self,
            "<tr><td>No double<td>{:+.3}<tr><td>Double, take<td>{:+.3}",
            verdict.no_double,
            verdict.double_take
        );
        let [wins, losses] = percentages(&verdict.chances);
        put!(self, "<tr><td>Double, pass<td>{:+.3}", verdict.double_pass);
        put!(
            self,
            "<tr><td>Win, gammon, backgammon %<td>{wins}<tr><td>Lose, gammon, backgammon %<td>{losses}</table>"
        );
    }
}
