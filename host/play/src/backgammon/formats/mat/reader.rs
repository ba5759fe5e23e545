//! Finding the rules and the games in a `.mat` file.

use sheshbesh_engine::internal::backgammon::xgid::cube_limit;

use super::game_text::GameText;
use crate::backgammon::formats::transcript::{Transcript, read_date};
use crate::backgammon::formats::xg::UNLIMITED;
use crate::backgammon::formats::{Extent, RecordError, Skipped};
use crate::backgammon::game::{Rules, Variant};
use crate::patterns::patterns;

const LONGEST_LINE: usize = 4096;

patterns! {
    TAG = r#"^;?\s*\[\s*([^"“”]*?)\s*["“”](.*)["“”]\s*\]"#;
    LENGTH = r"(?i)^(?:(\d+)[\s-]+points?\s+match|(?:money|unlimited)\s+(?:game|match|session))$";
    GAME = r"(?i)^game\s*#?(\d+)(?:\s+of\s+\d+)?\s*:?$";
    MOVE = r"\b[1-6][1-6]:\s*(?:\d+|[bB]ar)/";
}

/// What the file says, and the rules that it is headed with.
pub(super) fn transcribe(text: &str) -> Result<(Transcript, Rules), RecordError> {
    let transcript = Transcript { hides_automatic_doubles: true, ..Transcript::default() };
    let mut reader =
        Reader { transcript, rules: Rules::MONEY, has_length: false, announced: None, game: None };
    for (number, line) in (1..).zip(text.lines()) {
        if line.len() > LONGEST_LINE {
            let cause = format!("the line is longer than {LONGEST_LINE} bytes");
            return Err(RecordError::at_line(number, cause));
        }
        // A web page keeps columns with no-break spaces, and mail quotes each line.
        let line = line.replace('\u{a0}', " ");
        let unquoted = line.trim_start_matches(['>', ' ']);
        let line = format!("{}{unquoted}", " ".repeat(line.len() - unquoted.len()));
        if reader.line(number, &line)?.is_break() {
            break;
        }
    }
    reader.finish()
}

struct Reader {
    transcript: Transcript,
    rules: Rules,
    has_length: bool,
    /// The number of a game whose players are still to be named.
    announced: Option<u32>,
    game: Option<GameText>,
}

type Flow = std::ops::ControlFlow<()>;

impl Reader {
    fn line(&mut self, number: usize, line: &str) -> Result<Flow, RecordError> {
        let text = line.trim();
        let here = |cause: String| RecordError::at_line(number, cause);
        if let Some(tag) = TAG.captures(text) {
            self.tag(&tag[1].to_ascii_lowercase(), &tag[2].to_ascii_lowercase()).map_err(here)?;
        } else if let Some(found) = LENGTH.captures(text) {
            let length =
                found.get(1).map_or(0, |digits| digits.as_str().parse().unwrap_or(u32::MAX));
            let length = if length == UNLIMITED { 0 } else { length };
            if self.game.is_some() && length != self.rules.length {
                self.skip(here("another match begins here".into()), Extent::RestOfFile);
                return Ok(Flow::Break(()));
            }
            self.rules.length = length;
            self.has_length = true;
        } else if let Some(found) = GAME.captures(text) {
            self.announced = Some(found[1].parse().unwrap_or(u32::MAX));
        } else if !text.is_empty() {
            return self.line_of_game(number, line);
        }
        Ok(Flow::Continue(()))
    }

    fn line_of_game(&mut self, number: usize, line: &str) -> Result<Flow, RecordError> {
        let is_comment = line.trim_start().starts_with([';', '#']);
        match (self.announced, &mut self.game) {
            (Some(game), _) => match GameText::headed(line, number, game) {
                Some(game) => self.begin(game, number)?,
                None if is_comment => {}
                None => {
                    let cause = "the players should come here, like \"Ann : 0   Ben : 0\"";
                    self.skip(RecordError::at_line(number, cause), Extent::RestOfFile);
                    return Ok(Flow::Break(()));
                }
            },
            (None, Some(game)) => game.add_line(line, number),
            (None, None) if !is_comment && MOVE.is_match(line) => {
                let cause = "a move comes before the first line like \"Game 1\"";
                self.skip(RecordError::at_line(number, cause), Extent::Line);
            }
            (None, None) => {}
        }
        Ok(Flow::Continue(()))
    }

    fn skip(&mut self, fault: RecordError, extent: Extent) {
        self.transcript.skipped.push(Skipped { fault, extent });
    }

    fn tag(&mut self, name: &str, value: &str) -> Result<(), String> {
        let on = matches!(value, "on" | "yes" | "true" | "1");
        match name {
            // Tags after the first game are those of another match.
            _ if self.game.is_some() => {}
            "eventdate" | "date" => self.transcript.date = read_date(value),
            "crawford" => self.rules.crawford = on,
            "jacoby" => self.rules.jacoby = on,
            "beaver" | "beavers" => self.rules.beavers = on,
            "cubelimit" => {
                let limit = value.parse::<u32>().ok().filter(|limit| limit.is_power_of_two());
                self.rules.cube_limit = limit.and_then(|limit| cube_limit(limit.ilog2()));
            }
            "variation" => {
                let unknown = || format!("the variation {value:?} is not played here");
                self.rules.variant = Variant::named(value).ok_or_else(unknown)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn begin(&mut self, game: GameText, line: usize) -> Result<(), RecordError> {
        if !self.has_length {
            let cause =
                "the length is missing: put a line like \"7 point match\" on top (0 for money)";
            return Err(RecordError::at_line(line, cause));
        }
        self.announced = None;
        if self.game.is_none() {
            self.transcript.names = game.names.clone();
        }
        self.game.replace(game).map_or(Ok(()), |last| last.add_to(&mut self.transcript, self.rules))
    }

    fn finish(mut self) -> Result<(Transcript, Rules), RecordError> {
        if !self.has_length && self.transcript.skipped.is_empty() {
            let cause = "it is not a match file: no line like \"7 point match\" is in it";
            return Err(RecordError::whole_file(cause));
        }
        self.game.map_or(Ok(()), |last| last.add_to(&mut self.transcript, self.rules))?;
        self.rules.beavers |= self.transcript.has_beaver();
        Ok((self.transcript, self.rules))
    }
}
