//! One mistake, with its diagram and its alternatives.

use sheshbesh_engine::backgammon::{Chances, CubeVerdict, JudgedPlay};

use super::diagram::diagram;
use super::page::{Page, put};
use crate::backgammon::formats::xgid;
use crate::backgammon::game::{Action, Seat, Situation};
use crate::backgammon::study::labels::{cube_label, depth_label, terms_label};
use crate::backgammon::study::{Choice, Decision, Moment};

fn percentages(chances: &Chances) -> [String; 2] {
    [*chances, chances.turned()].map(|side| {
        let [win, gammon, backgammon, ..] =
            side.to_array().map(|chance| 100.0 * chance.to_num::<f64>());
        format!("{win:.1} <span class=quiet>{gammon:.1}&nbsp;{backgammon:.1}</span>")
    })
}

impl Page<'_> {
    /// Adds nothing unless the moment with this index is a mistake.
    pub(super) fn card(&mut self, index: usize) {
        let moment = &self.analysis.moments[index];
        let Some((review, grade)) = moment.review.as_ref().zip(moment.grade()) else { return };
        let (arrows, question) = match (&review.choice, &moment.action) {
            (Choice::Checker(dice, plays), Action::Play(made)) => (
                vec![(made.play(), "made"), (plays[0].candidate.play(), "best")],
                format!("to play {dice}"),
            ),
            (_, Action::Roll(_) | Action::Double) => (vec![], "on roll".into()),
            _ => (vec![], "is doubled".into()),
        };
        put!(self, "<article id=m{index} class=by{}>", moment.seat.index());
        put!(self, "{}<div>", diagram(&moment.situation, &arrows));
        put!(self, "<h3>{} {question}", self.player(moment.seat));
        put!(self, "<span class='grade {grade}'>{grade}</span></h3>");
        self.circumstances(moment);
        put!(self, "<p>Chose <b>{}</b>, which loses {:.3}.", review.made, review.loss);
        put!(self, "Best is <b>{}</b>.</p>", review.best);
        match &review.choice {
            Choice::Checker(_, plays) => self.plays(plays, review.decision),
            Choice::Cube(verdict) => self.cube(verdict, &moment.situation),
        }
        put!(self, "<code>{}</code></div></article>", xgid(&moment.situation));
    }

    fn circumstances(&mut self, moment: &Moment) {
        let situation = &moment.situation;
        let terms = terms_label(situation);
        put!(
            self,
            "<p class=quiet>Game {}, move {} · {terms}</p>",
            moment.game,
            moment.move_number
        );
        put!(self, "<p class='quiet key'>");
        for seat in Seat::BOTH {
            let score = situation.score()[seat.index()];
            let pips = situation.side(seat).pips();
            put!(self, "<span>{}: score {score}, {pips} pips</span>", self.player(seat));
        }
        put!(self, "</p>");
    }

    fn plays(&mut self, plays: &[JudgedPlay], made: Decision) {
        put!(self, "<table class=plays><tr><th>Play<th>Equity");
        put!(
            self,
            "<th>Win <span>g&nbsp;bg&nbsp;%</span><th>Lose <span>g&nbsp;bg&nbsp;%</span><th>Depth"
        );
        let best = plays[0];
        for (place, play) in plays.iter().enumerate() {
            let [wins, losses] = percentages(&play.chances);
            let is_made = made.play().is_some_and(|made| made.result() == play.candidate.result());
            let class = match (place, is_made) {
                (0, _) => "best",
                (_, true) => "made",
                _ => "",
            };
            put!(self, "<tr class='{class}'><td>{}<td>{:+.3}", play.candidate.play(), play.equity);
            if place > 0 {
                put!(
                    self,
                    "<span class=quiet>{:+.3}</span>",
                    play.equity.saturating_sub(best.equity)
                );
            }
            put!(self, "<td>{wins}<td>{losses}<td>{}", depth_label(play.ply, play.basis));
        }
        put!(self, "</table>");
        if plays.iter().any(|play| play.equity > best.equity) {
            put!(
                self,
                "<p class=quiet>A figure of less depth is rougher, and does not rank a play above the best.</p>"
            );
        }
    }

    fn cube(&mut self, verdict: &CubeVerdict, situation: &Situation) {
        let action = cube_label(verdict.action(), situation.cube_owner().is_some());
        let [wins, losses] = percentages(&verdict.chances);
        put!(self, "<table><tr><th>{action}<th>Equity for {}", self.name(situation.on_roll()));
        put!(self, "<tr><td>No double<td>{:+.3}", verdict.no_double);
        put!(self, "<tr><td>Double, take<td>{:+.3}", verdict.double_take);
        put!(self, "<tr><td>Double, pass<td>{:+.3}", verdict.double_pass);
        put!(self, "<tr><td>Win, gammon, backgammon %<td>{wins}");
        put!(self, "<tr><td>Lose, gammon, backgammon %<td>{losses}</table>");
    }
}
