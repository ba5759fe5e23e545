//! Reading `.mat` files: two columns of numbered moves, under optional `; [Tag "value"]` lines.
//!
//! Programs and people space the columns differently, so the rules say whose action each entry
//! is. The column is needed only for the opening roll and for the winner by resignation.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::transcript::{Fault, RecordError, Transcript};
use crate::backgammon::game::{Record, Rules, Seat};

/// An entry that starts further in than this is in the right-hand column.
const MIDDLE: usize = 18;
const LONGEST_LINE: usize = 4096;

macro_rules! patterns {
    ($($name:ident = $pattern:literal;)+) => {
        $(static $name: LazyLock<Regex> =
            LazyLock::new(|| Regex::new($pattern).expect("the pattern is valid"));)+
    };
}

patterns! {
    TAG = r#"^\s*;?\s*\[\s*([^"]*?)\s*"(.*)"\s*\]"#;
    LENGTH = r"(?i)^\s*(\d+)[\s-]+points?\s+match\s*$";
    GAME = r"(?i)^\s*game\s+\d+\s*$";
    PLAYERS = r"^\s*(.*?)\s*:\s*(\d+)\s+(.*?)\s*:\s*(\d+)\s*$";
    NUMBER = r"^\s*(\d+)\)";
    ENTRY = r"(?i)\b(?:\d\d:|(?:re)?doubles\b|beavers\b|raccoons\b|takes\b|accepts\b|drops\b|passes\b|rejects\b|wins\b|loss?es\b|resigns\b)";
    POINTS = r"(?i)^\w+\s+(\d+)\s+points?";
}

pub(super) fn read(text: &str) -> Result<Record, RecordError> {
    // A match that was copied from a web page keeps its columns with no-break spaces.
    let text = &text.replace('\u{a0}', " ");
    let mut reader = Reader::new(false);
    let first_try = reader.read(text);
    // A money session without a Jacoby tag shows the rule only by what its gammons pay.
    match first_try {
        Err(error) if !reader.rules.is_match() => Reader::new(true)
            .read(text)
            .map_err(|second| if second.line > error.line { second } else { error }),
        _ => first_try,
    }
}

struct Reader {
    transcript: Transcript,
    rules: Rules,
    has_length: bool,
    /// Whether a `Game` line has come, whose players are still to be named.
    expects_players: bool,
    games: usize,
}

impl Reader {
    fn new(jacoby: bool) -> Self {
        let mut rules = Rules::MONEY;
        rules.jacoby = jacoby;
        let transcript = Transcript::default();
        Self { transcript, rules, has_length: false, expects_players: false, games: 0 }
    }

    fn read(&mut self, text: &str) -> Result<Record, RecordError> {
        let mentions_beavers =
            |entry: regex_lite::Match| entry.as_str().eq_ignore_ascii_case("beavers");
        let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        self.rules.beavers = lines.clone().any(|(_, line)| {
            line.len() <= LONGEST_LINE
                && NUMBER.is_match(line)
                && ENTRY.find_iter(line).any(mentions_beavers)
        });
        while let Some((number, line)) = lines.next() {
            self.line(line, lines.clone().map(|(_, line)| line)).map_err(|cause| RecordError {
                game: Some(self.games).filter(|&games| games > 0),
                move_number: NUMBER.captures(line).and_then(|found| found[1].parse().ok()),
                line: Some(number),
                cause: cause.to_string(),
            })?;
        }
        if !self.has_length && self.games == 0 {
            return Err(RecordError::whole_file(
                "it is not a match file: no line like \"7 point match\" is in it",
            ));
        }
        std::mem::take(&mut self.transcript).finish()
    }

    fn line<'a>(
        &mut self,
        line: &str,
        following: impl Iterator<Item = &'a str>,
    ) -> Result<(), Fault> {
        if line.len() > LONGEST_LINE {
            return Err(format!("the line is longer than {LONGEST_LINE} bytes").into());
        } else if let Some(tag) = TAG.captures(line) {
            return self.tag(&tag[1].to_ascii_lowercase(), &tag[2].to_ascii_lowercase());
        } else if line.trim_start().starts_with([';', '#']) && !self.expects_players {
        } else if let Some(length) = LENGTH.captures(line) {
            self.rules.length = length[1].parse()?;
            self.has_length = true;
            self.rules.checked()?;
        } else if GAME.is_match(line) {
            self.expects_players = true;
            self.games += 1;
        } else if self.expects_players {
            self.players(line, following)?;
        } else if self.games > 0 {
            self.entries(line)?;
        }
        Ok(())
    }

    fn tag(&mut self, name: &str, value: &str) -> Result<(), Fault> {
        let on = matches!(value, "on" | "yes" | "true" | "1");
        match name {
            "crawford" => self.rules.crawford = on,
            "jacoby" => self.rules.jacoby = on,
            "beaver" | "beavers" => self.rules.beavers |= on,
            "cubelimit" => self.rules.cube = value != "1",
            "variation" if value != "backgammon" => {
                return Err(format!("the variation {value:?} is not played here").into());
            }
            _ => {}
        }
        Ok(())
    }

    fn players<'a>(
        &mut self,
        line: &str,
        following: impl Iterator<Item = &'a str>,
    ) -> Result<(), Fault> {
        let Some(found) = PLAYERS.captures(line) else {
            let is_comment = line.trim_start().starts_with([';', '#']);
            return if is_comment {
                Ok(())
            } else {
                Err("the players should come here, like \"Ann : 0   Ben : 0\"".into())
            };
        };
        if !self.has_length {
            return Err(
                "the length is missing: put a line like \"7 point match\" on top (0 for money)"
                    .into(),
            );
        }
        self.expects_players = false;
        let score: [u32; 2] = [found[2].parse()?, found[4].parse()?];
        // A file that starts at match point shows by a double that the Crawford game is past.
        let mut this_game = following.take_while(|line| !GAME.is_match(line));
        let crawford_game = self.transcript.games() == 0
            && self.rules.crawford
            && score.iter().filter(|points| points.saturating_add(1) == self.rules.length).count()
                == 1
            && !this_game.any(|line| line.to_ascii_lowercase().contains("doubles"));
        self.transcript.begin([found[1].into(), found[3].into()], self.rules, score, crawford_game)
    }

    fn entries(&mut self, line: &str) -> Result<(), Fault> {
        let line = line.replace('\t', "        ");
        let line = line.split(';').next().unwrap_or_default();
        let starts: Vec<usize> = ENTRY.find_iter(line).map(|entry| entry.start()).collect();
        let number = NUMBER.find(line).map(|number| number.end());
        let before =
            line[number.unwrap_or(0)..starts.first().copied().unwrap_or(line.len())].trim();
        if !before.is_empty() {
            // Prose between games is a remark; on a numbered line, or with a move in it, it is not.
            let is_remark =
                number.is_none() && !line.contains('/') && !before.starts_with("Set Pos");
            return if is_remark { Ok(()) } else { Err(format!("cannot read {before:?}").into()) };
        }
        for (index, &start) in starts.iter().enumerate() {
            let entry = line[start..starts.get(index + 1).copied().unwrap_or(line.len())].trim();
            let seat = if index > 0 || start > MIDDLE { Seat::Second } else { Seat::First };
            self.entry(seat, entry)?;
        }
        Ok(())
    }

    fn entry(&mut self, seat: Seat, entry: &str) -> Result<(), Fault> {
        let entry_lower = entry.to_ascii_lowercase();
        let points = POINTS.captures(entry).map(|found| found[1].parse::<u32>()).transpose()?;
        match (
            entry_lower.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default(),
            points,
        ) {
            ("doubles" | "redoubles" | "beavers", _) => self.transcript.double(),
            ("raccoons", _) => Err("raccoons are not played here".into()),
            ("takes" | "accepts", _) => self.transcript.take(),
            ("drops" | "passes" | "rejects", _) => self.transcript.pass(),
            ("wins", Some(points)) => self.transcript.result(seat, points),
            ("wins", None) => Err(format!("{entry:?} does not say how many points").into()),
            (_, Some(points)) => self.transcript.result(seat.other(), points),
            ("resigns" | "loses" | "losses", None) => Ok(()),
            (dice, None) => {
                let play = entry_lower[dice.len() + 1..].trim();
                let unplayed = play.chars().all(|c| matches!(c, '?' | '.' | '-'));
                let none = ["cannot move", "can't move", "no move", "no play"].contains(&play);
                let play = if none { Some("") } else { (!unplayed).then_some(play) };
                self.transcript.turn(seat, dice.parse()?, play)
            }
        }
    }
}
