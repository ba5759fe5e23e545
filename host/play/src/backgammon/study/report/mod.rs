//! An analysis as one HTML page, with no script and nothing to fetch.

mod cards;
mod diagram;
mod graph;
mod page;

use super::Grade;
use super::labels::{action_label, analysis_method, terms_label};
use super::{Analysis, Moment, Performance};
use crate::backgammon::game::{Record, Seat, Situation};
use diagram::definitions;
pub(crate) use diagram::lone_diagram;
use page::{Page, put};

/// So many of each player's mistakes are named at the top.
const WORST: usize = 5;

/// The page for a record and its analysis.
pub fn html_report(record: &Record, analysis: &Analysis) -> String {
    html_report_with(record, analysis, &[])
}

/// The same, with sentences about the file under the summary, such as what had to be skipped.
pub fn html_report_with(record: &Record, analysis: &Analysis, notices: &[String]) -> String {
    let mut page = Page::new(record, analysis);
    page.head();
    page.title();
    page.summary();
    for notice in notices {
        put!(page, "<p class=quiet>{}</p>", html_escape::encode_safe(notice));
    }
    put!(page, "<h2>The worst mistakes</h2><div class=pair>");
    Seat::BOTH.into_iter().for_each(|seat| page.worst(seat));
    put!(page, "</div>");
    page.graph();
    page.filter();
    (1..=record.games().len()).for_each(|game| page.game(game));
    page.html + "</body></html>\n"
}

impl Page<'_> {
    fn head(&mut self) {
        let [first, second] = Seat::BOTH.map(|seat| self.plain_name(seat));
        put!(self, "<!doctype html><html lang=en><head><meta charset=utf-8>");
        put!(self, "<meta name=viewport content='width=device-width, initial-scale=1'>");
        put!(self, "<title>{first} against {second}</title>");
        put!(self, "<style>{}</style></head><body>", include_str!("style.css"));
        put!(self, "<svg width=0 height=0 style='position:absolute'>{}</svg>", definitions());
    }

    fn title(&mut self) {
        let [first, second] = Seat::BOTH.map(|seat| self.name(seat));
        let end = self.record.now();
        put!(self, "<h1>{first} {} – {} {second}</h1>", end.score()[0], end.score()[1]);
        let kind = terms_label(&Situation::start(end.rules()));
        let method = analysis_method(self.analysis);
        put!(self, "<p class=quiet>{kind}, analysed by sheshbesh {method}.</p>");
    }

    fn summary(&mut self) {
        type Figure = fn(&Performance) -> String;
        let rows: [(&str, Figure); 6] = [
            ("Rating (PR)", |player| format!("<b>{:.1}</b> {}", player.rating, player.class())),
            ("Checker play: PR, equity lost", |player| {
                format!("{:.1}, {:.3}", player.checker_rating, player.checker_loss)
            }),
            ("Cube: PR, equity lost", |player| {
                format!("{:.1}, {:.3}", player.cube_rating, player.cube_loss)
            }),
            ("Decisions", |player| player.decisions.to_string()),
            ("Doubtful, errors, blunders", |player| {
                format!("{}, {}, {}", player.doubtful, player.errors, player.blunders)
            }),
            ("Luck", |player| format!("{:+.2}", player.luck)),
        ];
        let [first, second] = Seat::BOTH.map(|seat| self.player(seat));
        put!(self, "<table class=summary><tr><td><th>{first}<th>{second}");
        for (title, figure) in rows {
            let [first, second] = self.analysis.players.each_ref().map(figure);
            put!(self, "<tr><th>{title}<td>{first}<td>{second}");
        }
        put!(self, "</table><p class=quiet>");
        put!(self, "The rating is 500 times the equity lost per decision: lower is better.");
        let [doubtful, error, blunder] = Grade::ALL.map(Grade::least_loss);
        put!(
            self,
            "A doubtful move loses {doubtful} or more, an error {error}, a blunder {blunder}.</p>"
        );
    }

    fn worst(&mut self, seat: Seat) {
        let is_own_mistake =
            |(_, moment): &(usize, &Moment)| moment.seat == seat && moment.grade().is_some();
        let mut mistakes: Vec<_> =
            self.analysis.moments.iter().enumerate().filter(is_own_mistake).collect();
        mistakes.sort_by(|(_, a), (_, b)| b.loss().total_cmp(&a.loss()));
        put!(self, "<section><h3>{}</h3>", self.player(seat));
        if mistakes.is_empty() {
            put!(self, "<p class=quiet>No mistake.</p>");
        }
        put!(self, "<table class=moves>");
        for (index, moment) in mistakes.into_iter().take(WORST) {
            put!(
                self,
                "<tr><td class=quiet>Game&nbsp;{}, move&nbsp;{}",
                moment.game,
                moment.move_number
            );
            self.move_cells(index);
        }
        put!(self, "</table></section>");
    }

    /// The style sheet hides the other player's moves.
    fn filter(&mut self) {
        put!(self, "<nav><span class=quiet>Show</span>");
        put!(self, "<label><input type=radio name=player checked> Both players</label>");
        for seat in Seat::BOTH {
            let name = self.name(seat);
            put!(
                self,
                "<label><input type=radio name=player id=only{}> {name}</label>",
                seat.index()
            );
        }
        put!(self, "</nav>");
    }

    fn game(&mut self, number: usize) {
        let game = &self.record.games()[number - 1];
        let [first, second] = game.start().score();
        let all = &self.analysis.moments;
        let result = game.now().outcome().map_or("unfinished".into(), |outcome| {
            format!("{} wins {}", self.name(outcome.winner), outcome.points)
        });
        let crawford = if game.start().is_crawford_game() { ", Crawford" } else { "" };
        put!(
            self,
            "<h2>Game {number} <span class=quiet>at {first}–{second}{crawford}: {result}</span></h2>"
        );
        let range = all.partition_point(|moment| moment.game < number)
            ..all.partition_point(|moment| moment.game <= number);
        put!(self, "<details><summary>Every move</summary><table class=moves>");
        for index in range.clone() {
            let moment = &all[index];
            if !moment.action.is_roll() || moment.grade().is_some() {
                let name = self.name(moment.seat);
                put!(
                    self,
                    "<tr class=by{}><td>{}<td>{name}",
                    moment.seat.index(),
                    moment.move_number
                );
                self.move_cells(index);
            }
        }
        put!(self, "</table></details>");
        range.for_each(|index| self.card(index));
    }

    /// What was done and, for a mistake, a link to its card.
    fn move_cells(&mut self, index: usize) {
        let moment = &self.analysis.moments[index];
        put!(self, "<td>{}<td class=loss>", action_label(&moment.situation, moment.action));
        if let Some(grade) = moment.grade() {
            put!(
                self,
                "<a class='grade {grade}' href='#m{index}' title={grade}>−{:.3}</a>",
                moment.loss()
            );
        }
    }
}
