//! The saved game: JSON that lists every action, and is played through again when it is opened.

use serde::{Deserialize, Serialize};

use super::clock::Clock;
use super::{Action, DiceSource, Phase, Rules, Seat, Session, Setup, Situation};
use crate::backgammon::formats::{read_position, xgid};

const VERSION: u32 = 1;

/// Why a saved game cannot be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// It is not JSON, or lacks a field.
    #[error("it is not a saved game: {0}")]
    Json(serde_json::Error),
    /// A later release wrote it.
    #[error("it has version {0}, and this program reads up to {VERSION}: upgrade it")]
    Newer(u32),
    /// Its rules or starting position are impossible.
    #[error("its start is impossible: {0}")]
    Start(String),
    /// An action is unreadable, illegal, or a roll other than the seed's.
    #[error("game {game}, action {number} ({text:?}): {cause}")]
    #[allow(missing_docs)]
    Action { game: usize, number: usize, text: String, cause: String },
}

#[derive(Serialize, Deserialize)]
struct Saved {
    version: u32,
    names: [String; 2],
    opponent: String,
    rules: Rules,
    /// The XGID that the first game starts from, unless that is the usual start.
    start: Option<String>,
    /// None for real dice.
    seed: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clock: Option<Clock>,
    games: Vec<Vec<String>>,
}

impl Session {
    /// The session as a saved game. `opponent` is the front end's own note of whom it plays.
    pub fn save(&self, opponent: &str) -> String {
        let start = self.record.games()[0].start();
        let actions = |game: &super::GameRecord| {
            game.history().iter().map(|(_, action)| action.to_string()).collect()
        };
        let saved = Saved {
            version: VERSION,
            names: self.record.names().clone(),
            opponent: opponent.into(),
            rules: start.rules(),
            start: (start.phase() != Phase::Opening).then(|| xgid(start)),
            seed: if let DiceSource::Seed(seed) = &self.dice { Some(seed.clone()) } else { None },
            clock: self.clock,
            games: self.record.games().iter().map(actions).collect(),
        };
        serde_json::to_string_pretty(&saved).expect("a saved game is plain data") + "\n"
    }

    /// Opens a saved game, checking every action against the rules and every roll against the
    /// seed. Returns the note of the opponent as well.
    ///
    /// # Errors
    /// If the text is no saved game, is from a later release, or fails those checks.
    pub fn open(text: &str) -> Result<(Self, String), SaveError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let Versioned { version } = serde_json::from_str(text).map_err(SaveError::Json)?;
        if version > VERSION {
            return Err(SaveError::Newer(version));
        }
        let saved: Saved = serde_json::from_str(text).map_err(SaveError::Json)?;
        let mut setup = match &saved.start {
            Some(id) => {
                read_position(id).map_err(|fault| SaveError::Start(fault.to_string()))?.setup()
            }
            None => Setup::new(saved.rules, [0, 0], false),
        };
        setup.rules = saved.rules;
        let start = setup.checked().map_err(|fault| SaveError::Start(fault.to_string()))?;
        let mut session = Self::starting_at(
            saved.names,
            start,
            saved.seed.map_or(DiceSource::Typed, DiceSource::Seed),
        );
        for (game, actions) in (1..).zip(saved.games) {
            let fault = |number, text: &str, cause| SaveError::Action {
                game,
                number,
                text: text.into(),
                cause,
            };
            if game > 1 {
                session.next_game().map_err(|cause| fault(0, "start", cause.to_string()))?;
            }
            for (number, text) in (1..).zip(&actions) {
                let done =
                    read(session.situation(), text).and_then(|action| Ok(session.act(action)?));
                done.map_err(|cause| fault(number, text, cause.to_string()))?;
            }
        }
        Ok((session.with_clock(saved.clock), saved.opponent))
    }
}

fn read(situation: &Situation, text: &str) -> Result<Action, Box<dyn std::error::Error>> {
    let seat = |name| if name == "first" { Seat::First } else { Seat::Second };
    Ok(match text.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
        ["open", name @ ("first" | "second"), dice] => Action::Open(seat(name), dice.parse()?),
        ["roll", dice] => Action::Roll(dice.parse()?),
        ["play", ref steps @ ..] => situation.read_play(&steps.join(" "))?,
        ["double"] => Action::Double,
        ["take"] => Action::Take,
        ["pass"] => Action::Pass,
        ["beaver"] => Action::Beaver,
        ["raccoon"] => Action::Raccoon,
        ["resign", name @ ("first" | "second"), points] => {
            Action::Resign(seat(name), points.parse()?)
        }
        _ => return Err("this is not an action".into()),
    })
}
