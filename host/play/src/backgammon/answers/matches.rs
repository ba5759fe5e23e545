//! A match that a program plays action by action, or has read from a file.

use serde::{Deserialize, Serialize};
use sheshbesh_engine::backgammon::Win;

use super::question::{QuestionError, read_play};
use crate::backgammon::formats::{MatchFile, RecordError, write_mat};
use crate::backgammon::game::{
    Action, DiceSource, Record, Rules, Seat, Session, SessionError, Situation, Variant,
};

/// The terms of a new match.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MatchOptions {
    /// The points that win it, or 0 for money play.
    pub length: u32,
    /// By seat.
    pub names: Option<[String; 2]>,
    /// One of [`Variant::ALL`].
    pub variant: Option<String>,
    /// For money.
    pub jacoby: bool,
    /// For money.
    pub beavers: bool,
    /// Fixes the dice. Without it they have a secret seed.
    pub seed: Option<String>,
    /// Whether the caller gives every roll.
    pub real_dice: bool,
}

/// The score of a match.
#[derive(Serialize)]
pub struct Summary<'a> {
    games: usize,
    score: [u32; 2],
    names: &'a [String; 2],
    length: u32,
    winner: Option<Seat>,
    notices: &'a [String],
}

/// A match or a money session. An action that is refused leaves it as it was.
#[derive(Clone)]
pub struct Match {
    /// Its record and its dice.
    pub session: Session,
    /// What was skipped or is unusual in the file that it came from.
    pub notices: Vec<String>,
}

impl<'a> Summary<'a> {
    /// Of a record, with the `notices` of its file.
    pub fn of(record: &'a Record, notices: &'a [String]) -> Self {
        let now = record.now();
        Self {
            games: record.games().len(),
            score: now.score(),
            names: record.names(),
            length: now.rules().length,
            winner: now.match_winner(),
            notices,
        }
    }
}

fn refusal<T>(why: impl ToString) -> Result<T, QuestionError> {
    Err(QuestionError::Option(why.to_string()))
}

impl MatchOptions {
    fn rules(&self) -> Result<Rules, QuestionError> {
        let mut rules = Rules::match_to(self.length)?;
        if let Some(name) = &self.variant {
            let names = Vec::from_iter(Variant::ALL.iter().map(Variant::to_string)).join(", ");
            let unknown = || QuestionError::Option(format!("the variants are {names}"));
            rules.variant = Variant::named(name).ok_or_else(unknown)?;
        }
        rules.jacoby = self.jacoby;
        rules.beavers = self.beavers;
        let checked = rules.checked()?;
        if checked.jacoby != self.jacoby || checked.beavers != self.beavers {
            return refusal("the Jacoby rule and beavers are for money play with a cube");
        }
        Ok(checked)
    }

    fn dice(&self) -> Result<DiceSource, QuestionError> {
        match (&self.seed, self.real_dice) {
            (Some(_), true) => refusal("real dice have no seed"),
            (Some(seed), false) => Ok(DiceSource::Seed(seed.clone())),
            (None, true) => Ok(DiceSource::Typed),
            (None, false) => DiceSource::secret().or_else(refusal),
        }
    }
}

impl Match {
    /// Before the opening roll of its first game.
    pub fn new(options: MatchOptions) -> Result<Self, QuestionError> {
        let rules = options.rules()?;
        let dice = options.dice()?;
        let names = options.names.unwrap_or(["First".into(), "Second".into()]);
        Ok(Self { session: Session::new(names, rules, dice), notices: Vec::new() })
    }

    /// Reads a file's contents. `decode` is given the name of a text's encoding, and leaves out any
    /// byte-order mark. A browser has the tables for that, which are a third of this library's size.
    pub fn decoded_by(
        bytes: &[u8],
        decode: impl Fn(&str, &[u8]) -> String,
    ) -> Result<Self, RecordError> {
        Ok(MatchFile::decoded_by(&|encoding, bytes| decode(encoding.name(), bytes), bytes)?.into())
    }

    /// Where it stands.
    pub fn situation(&self) -> &Situation {
        self.session.situation()
    }

    /// Its score.
    pub fn summary(&self) -> Summary<'_> {
        Summary::of(self.session.record(), &self.notices)
    }

    /// Throws the dice, or takes real ones. Of an opening roll, the first die is the first seat's.
    pub fn roll(&mut self, dice: Option<&str>) -> Result<(), QuestionError> {
        let Some(text) = dice else { return Ok(self.session.roll().map(drop)?) };
        if *self.session.dice() != DiceSource::Typed {
            return Err(SessionError::FixedDice.into());
        }
        let roll = self.situation().read_roll(text, Seat::First);
        self.act(roll.map_err(|cause| QuestionError::Dice(text.into(), cause))?)
    }

    /// Makes a play. That of a roll that cannot be played is empty.
    pub fn play(&mut self, play: &str) -> Result<(), QuestionError> {
        self.act(Action::Play(read_play(self.situation(), play)?))
    }

    /// Carries out any action.
    pub fn act(&mut self, action: Action) -> Result<(), QuestionError> {
        Ok(self.session.act(action)?)
    }

    /// The player who is to act gives up a `single` game, a `gammon` or a `backgammon`.
    pub fn resign(&mut self, win: &str) -> Result<(), QuestionError> {
        let win = match win {
            "single" => Win::Single,
            "gammon" => Win::Gammon,
            "backgammon" => Win::Backgammon,
            _ => return refusal("a resignation is single, gammon or backgammon"),
        };
        self.act(Action::Resign(self.situation().to_act(), self.situation().points_for(win)))
    }

    /// Takes back the last choice of this game, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.session.undo(&Seat::BOTH)
    }

    /// Starts the next game, once this one is over.
    pub fn next_game(&mut self) -> Result<(), QuestionError> {
        Ok(self.session.next_game()?)
    }

    /// As the text of a `.mat` file.
    pub fn to_mat(&self) -> Result<String, QuestionError> {
        Ok(write_mat(self.session.record())?)
    }
}

/// It can go on with real dice.
impl From<MatchFile> for Match {
    fn from(file: MatchFile) -> Self {
        Self { notices: file.notices(), session: Session::after(file.record) }
    }
}
