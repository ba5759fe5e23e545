//! A player's history, as tables and in words.

use sheshbesh_play::internal::backgammon::rating;
use sheshbesh_store::internal::history::{Due, Played, Progress};

/// The months that the summary lists.
const MONTHS: usize = 12;

pub fn matches(count: usize) -> String {
    format!("{count} {}", if count == 1 { "match" } else { "matches" })
}

pub fn headline(progress: &Progress) -> String {
    let rating =
        progress.rating.map_or(String::new(), |rating| format!(", with a PR of {rating:.1}"));
    format!("The history holds {}{rating}.", matches(progress.matches))
}

pub fn summary(progress: &Progress) -> String {
    if progress.matches == 0 {
        return "The history is empty. Finish a match, or: sheshbesh history add FILE --player NAME".into();
    }
    let [checkers, cube] =
        [progress.checker_rating, progress.cube_rating].map(Option::unwrap_or_default);
    let mut text = format!("{} Checker play {checkers:.1}, cube {cube:.1}.\n", headline(progress));
    text += "\nMonth    Matches  Decisions     PR\n";
    for month in &progress.months[progress.months.len().saturating_sub(MONTHS)..] {
        text += &format!(
            "{} {:>8} {:>10} {:>6.1}\n",
            month.month, month.matches, month.decisions, month.rating
        );
    }
    text += "\nWhere the equity goes   Decisions  Mistakes  Equity  Share of the PR\n";
    for leak in &progress.kinds {
        let name = leak.kind.name();
        let share = rating(leak.loss, progress.decisions);
        text += &format!(
            "{name:<23} {:>9} {:>9} {:>7.2} {share:>16.2}\n",
            leak.decisions, leak.mistakes, leak.loss
        );
    }
    let count = |count| format!("{count}{}", if count == Due::MOST { " or more" } else { "" });
    let Due { due, new } = progress.practice;
    text + &format!("\nProblems to practise at the table: {} due, {} new.", count(due), count(new))
}

pub fn played(played: &Played) -> String {
    let Played { id, date, opponent, length, score: [won, lost], rating, .. } = played;
    let terms = if *length == 0 { "money".into() } else { format!("to {length}") };
    format!("{id:>6}  {date}  {terms:<6} {won:>3}-{lost:<3}  PR {rating:>5.1}  against {opponent}")
}
