//! The engine's opinions, as tables and in words.

use std::fmt::Write;

use sheshbesh_engine::backgammon::{Basis, Chances, CubeVerdict, Dice, JudgedPlay};
use sheshbesh_play::Estimate;
use sheshbesh_play::backgammon::game::{Phase, Record, Situation};
use sheshbesh_play::backgammon::study::{Alternative, Analysis, Choice, Rollout, RolloutPlan};
use sheshbesh_play::internal::backgammon::{analysis_method, cube_label, depth_label};

/// Wins and losses, each with its gammons and backgammons.
fn percentages(chances: [f64; 5]) -> String {
    let [win, win_gammon, win_backgammon, lose_gammon, lose_backgammon] =
        chances.map(|chance| 100.0 * chance);
    format!(
        "{win:5.1}   {win_gammon:5.1} {win_backgammon:5.1}  {:5.1}   {lose_gammon:5.1} {lose_backgammon:5.1}",
        100.0 - win
    )
}

fn floats(chances: Chances) -> [f64; 5] {
    chances.to_array().map(|chance| chance.to_num())
}

/// What is to be decided, and under which money rules.
pub fn question(situation: &Situation) -> String {
    let rules = situation.rules();
    let question = match situation.phase() {
        Phase::ToMove(dice) => format!("X to play {dice}."),
        Phase::Doubled => format!("X doubles to {}.", 2 * situation.cube()),
        Phase::Over(_) => "The game is over.".into(),
        Phase::Opening | Phase::ToRoll => "X on roll.".into(),
    };
    let notes = [
        (!rules.is_match(), " Money play."),
        (rules.jacoby, " Jacoby rule."),
        (rules.beavers, " Beavers."),
    ];
    notes.into_iter().filter(|note| note.0).fold(question, |text, (_, note)| text + note)
}

pub fn plays(dice: Dice, plays: &[JudgedPlay]) -> String {
    let Some(best) = plays.first().filter(|best| !best.candidate.play().steps().is_empty()) else {
        return format!("{dice} cannot be played.\n");
    };
    let notations: Vec<_> = plays.iter().map(|play| play.candidate.play().to_string()).collect();
    let width = notations.iter().map(String::len).max().unwrap_or(0).max(4);
    let mut text = format!(
        "    {:<width$}  Equity    Diff    Win  gammon    bg   Lose  gammon    bg  Depth\n",
        "Play"
    );
    for ((number, play), notation) in (1..).zip(plays).zip(notations) {
        let equity: f64 = play.equity.to_num();
        let behind = if number > 1 {
            format!("{:+.3}", equity - best.equity.to_num::<f64>())
        } else {
            String::new()
        };
        let chances = percentages(floats(play.chances));
        _ = writeln!(
            text,
            "{number:>2}. {notation:<width$}  {equity:+.3}  {behind:>6}  {chances}  {}",
            depth_label(play.ply, play.basis)
        );
    }
    text
}

pub fn cube(situation: &Situation, verdict: &CubeVerdict) -> String {
    let mut text = String::new();
    let [win, win_gammon, win_backgammon, lose_gammon, lose_backgammon] =
        floats(verdict.chances).map(|chance| 100.0 * chance);
    let method = match verdict.basis {
        Basis::Exact => "worked out exactly".into(),
        Basis::Rollout(trials) => format!("from {trials} truncated trials"),
        _ => format!("at {}-ply", verdict.ply),
    };
    _ = writeln!(text, "For the player on roll, {method}:");
    _ = writeln!(
        text,
        "  Wins          {win:5.1}%  (gammon {win_gammon:.1}%, backgammon {win_backgammon:.1}%)"
    );
    _ = writeln!(
        text,
        "  Loses         {:5.1}%  (gammon {lose_gammon:.1}%, backgammon {lose_backgammon:.1}%)",
        100.0 - win
    );
    _ = writeln!(text, "  No double     {:+.3}", verdict.no_double);
    if !situation.stakes().may_double() && situation.phase() != Phase::Doubled {
        let reason = situation
            .why_no_double()
            .unwrap_or("the cube is dead, since this game wins the match already");
        return text + &format!("No cube action: {reason}.\n");
    }
    _ = writeln!(
        text,
        "  Double, take  {:+.3}\n  Double, pass  {:+.3}",
        verdict.double_take, verdict.double_pass
    );
    format!("{text}{}.\n", cube_label(verdict.action(), situation.cube_owner().is_some()))
}

pub fn rollouts(lines: &[(Alternative, Rollout)], plan: &RolloutPlan) -> String {
    let mut text =
        format!("{:<26} Equity  Std err    Win  gammon    bg   Lose  gammon    bg   Games\n", "");
    for (line, result) in lines {
        let chances = percentages(result.chances.map(|chance| chance.mean.clamp(0.0, 1.0)));
        let Estimate { mean, standard_error, samples, .. } = result.equity;
        text += &format!("{line:<26} {mean:+.3}   {standard_error:.4}  {chances} {samples:>7}\n");
    }
    let length = match plan.truncation {
        None => "to the end".into(),
        Some(1) => "for one roll".into(),
        Some(rolls) => format!("for {rolls} rolls"),
    };
    text + &format!("Played {length} at {}-ply, with the luck taken out.", plan.depth.ply)
}

pub fn analysis(record: &Record, analysis: &Analysis) -> String {
    let names = record.names();
    let mut text = String::new();
    let mut game = 0;
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    for moment in &analysis.moments {
        let Some((review, grade)) =
            moment.review.as_ref().and_then(|review| Some((review, review.grade()?)))
        else {
            continue;
        };
        if std::mem::replace(&mut game, moment.game) != moment.game {
            _ = writeln!(text, "Game {game}");
        }
        let made = match &review.choice {
            Choice::Checker(dice, _) => format!("{dice}: {}", review.made),
            Choice::Cube(_) => review.made.clone(),
        };
        let number = moment.move_number;
        let name = &names[moment.seat.index()];
        _ = writeln!(
            text,
            "{number:>5}  {name:<width$}  {made:<26} {grade:<8} -{:.3}  best: {}",
            review.loss, review.best
        );
    }
    _ = writeln!(
        text,
        "\n{} Analysed {}.",
        super::narration::score(names, record.now()),
        analysis_method(analysis)
    );
    _ = writeln!(
        text,
        "{:width$}     PR  Decisions  Checker    Cube  Doubtful  Errors  Blunders    Luck",
        ""
    );
    for (name, player) in names.iter().zip(&analysis.players) {
        _ = write!(
            text,
            "{name:<width$} {:>6.1} {:>10} {:>8.3} {:>7.3}",
            player.rating, player.decisions, player.checker_loss, player.cube_loss
        );
        _ = writeln!(
            text,
            " {:>9} {:>7} {:>9} {:>+7.2}  {}",
            player.doubtful,
            player.errors,
            player.blunders,
            player.luck,
            player.class()
        );
    }
    text
}

/// What was skipped in a file, or is unusual in it.
pub fn notices(notices: &[String]) -> String {
    notices.iter().flat_map(|notice| ["\n", notice]).collect()
}
