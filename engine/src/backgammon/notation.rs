//! Standard notation for a play: `24/18*/13`, `bar/22 8/5(2)`, `6/off`.

use core::fmt;

use heapless::Vec;

use super::{BAR, CHECKERS, Candidate, Dice, OFF, Play, Position, Step};

/// One checker's journey: where it starts, then each landing that is written down.
type Path = Vec<Step, 4>;

/// Writes standard notation, and nothing for a play without steps.
impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let paths = paths(self);
        let same_way = |a: &Path, b: &Path| {
            a.iter().map(|step| (step.from, step.to)).eq(b.iter().map(|step| (step.from, step.to)))
        };
        for (index, alike) in paths.chunk_by(same_way).enumerate() {
            f.write_str(if index == 0 { "" } else { " " })?;
            Place(alike[0][0].from).fmt(f)?;
            for (leg, step) in alike[0].iter().enumerate() {
                f.write_str("/")?;
                Place(step.to).fmt(f)?;
                if alike.iter().any(|path| path[leg].hits) {
                    f.write_str("*")?;
                }
            }
            if alike.len() > 1 {
                write!(f, "({})", alike.len())?;
            }
        }
        Ok(())
    }
}

/// Joins steps that continue one another, keeping a landing on the way only where it hits.
fn paths(play: &Play) -> Vec<Path, 4> {
    let mut paths = Vec::<Path, 4>::new();
    for &step in play.steps() {
        let arrived = |path: &&mut Path| path.last().is_some_and(|last| last.to == step.from);
        // A play has at most four steps, so there is always room.
        match paths.iter_mut().rev().find(arrived) {
            Some(path) => match path.last_mut() {
                Some(last) if !last.hits => *last = Step { from: last.from, ..step },
                _ => _ = path.push(step),
            },
            None => _ = paths.push(Path::from_array([step])),
        }
    }
    // By insertion: the library's sort would take 3 KiB of a chip's flash.
    let ends = |path: &Path| (path[0].from, path[path.len() - 1].to);
    for sorted in 1..paths.len() {
        for place in (0..sorted).rev() {
            if ends(&paths[place]) < ends(&paths[place + 1]) {
                paths.swap(place, place + 1);
            }
        }
    }
    paths
}

/// Writes one step: `bar/22*`.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}{}", Place(self.from), Place(self.to), if self.hits { "*" } else { "" })
    }
}

struct Place(u8);

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMES: [&str; BAR as usize + 1] = [
            "off", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15",
            "16", "17", "18", "19", "20", "21", "22", "23", "24", "bar",
        ];
        match NAMES.get(usize::from(self.0)) {
            Some(name) => f.write_str(name),
            None => write!(f, "{}", self.0),
        }
    }
}

/// Why a text is not a legal play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The notation breaks down at this character, counted from 1.
    #[error("cannot read the play at character {0}: write it like 24/18 13/9, bar/22 or 6/off")]
    Syntax(usize),
    /// More than four steps are written.
    #[error("a play has at most four steps")]
    TooLong,
    /// A checker goes from the first place to the second, which is not nearer home.
    #[error("{}/{} does not go forwards: checkers move from 24 down to 1", Place(*.0), Place(*.1))]
    Backwards(u8, u8),
    /// The mover has no checker left in this place.
    #[error("there is no checker to move from {}", Place(*.0))]
    NoChecker(u8),
    /// The opponent holds this point.
    #[error("point {0} is blocked")]
    Blocked(u8),
    /// Another checker moves while one is on the bar.
    #[error("a checker on the bar must enter first")]
    MustEnter,
    /// A checker is borne off while another is outside the home board.
    #[error("bearing off needs every checker in the home board")]
    NotAllHome,
    /// The roll can be played further than this.
    #[error("more of {0} can be played, and so it must be")]
    Incomplete(Dice),
    /// The smaller die is played where either could be, but not both.
    #[error("only one die can be played, so it must be the {0}")]
    MustPlayHigher(u8),
    /// The distances do not fit the roll, or the points on the way are blocked.
    #[error("that cannot be played with {0}")]
    WrongDice(Dice),
    /// Two legal plays fit the text.
    #[error("that could be {0} or {1}")]
    Ambiguous(Play, Play),
}

impl Position {
    /// Reads a play and checks it against the rules.
    ///
    /// The steps may come in any order and letter case, joined or apart, with or without `*`.
    /// `-` does for `/`, `b` or `25` for `bar`, `o` or `0` for `off`, and `x2` for `(2)`; bare
    /// numbers are taken in pairs. A checker hits on its way only if the text says so or no other
    /// route is open. An empty text is the play with no steps.
    ///
    /// # Errors
    /// If the text cannot be read, or is not one legal play of these dice. The error says why.
    pub fn read_play(&self, dice: Dice, text: &str) -> Result<Candidate, PlayError> {
        let legs = Reader::legs_in(text)?;
        let wanted = Wanted::from_legs(self, &legs)?;

        let mut direct = None;
        let mut detours = Vec::<Candidate, 2>::new();
        let mut most_steps = 0;
        let mut least_pips = u32::MAX;
        self.for_each_play(dice, |candidate| {
            let steps = candidate.play().steps();
            most_steps = steps.len();
            least_pips = least_pips.min(self.on_roll.pips() - candidate.result().waiting.pips());
            let hits = steps.iter().fold(0, |hits, step| hits | u32::from(step.hits) << step.to);
            if candidate.result().waiting.counts() == wanted.counts && wanted.hits & !hits == 0 {
                if hits == wanted.hits {
                    direct = Some(*candidate);
                } else {
                    _ = detours.push(*candidate);
                }
            }
        });
        match (direct, &detours[..]) {
            (Some(direct), []) => Ok(direct),
            (Some(direct), _) if !wanted.hits_on_the_way => Ok(direct),
            (_, [only]) => Ok(*only),
            (_, [one, another, ..]) => Err(PlayError::Ambiguous(*one.play(), *another.play())),
            (None, []) => Err(wanted.fault(&legs, dice, most_steps, least_pips)),
        }
    }

    /// What a written play leaves, whether or not any dice allow it, with the opponent on roll. An
    /// illegal play stands if the opponent lets it.
    ///
    /// # Errors
    /// If the text cannot be read, or a checker is not there, goes backwards or lands on a block.
    pub fn after_any_play(&self, text: &str) -> Result<Self, PlayError> {
        let mut own = self.on_roll.counts();
        let mut other = self.waiting.counts();
        for Step { from, to, .. } in Reader::legs_in(text)? {
            if to >= from {
                return Err(PlayError::Backwards(from, to));
            }
            let source = &mut own[usize::from(from)];
            *source = source.checked_sub(1).ok_or(PlayError::NoChecker(from))?;
            own[usize::from(to)] += 1;
            if to != OFF {
                let hit = core::mem::take(&mut other[usize::from(BAR - to)]);
                if hit > 1 {
                    return Err(PlayError::Blocked(to));
                }
                other[usize::from(BAR)] += hit;
            }
        }
        // Only a checker that was left on the bar can make a deadlock.
        Self::new(other, own).map_err(|_| PlayError::MustEnter)
    }
}

/// What a written play does to the board.
struct Wanted {
    counts: [u8; 26],
    hits: u32,
    /// A `*` stands on a point without a blot, as in `24/13*` for `24/18*/13`.
    hits_on_the_way: bool,
}

impl Wanted {
    fn from_legs(position: &Position, legs: &[Step]) -> Result<Self, PlayError> {
        let mut wanted =
            Self { counts: position.on_roll.counts(), hits: 0, hits_on_the_way: false };
        for &Step { from, to, hits } in legs {
            if to >= from {
                return Err(PlayError::Backwards(from, to));
            }
            let source = &mut wanted.counts[usize::from(from)];
            *source = source.checked_sub(1).ok_or(PlayError::NoChecker(from))?;
            wanted.counts[usize::from(to)] += 1;
            if from != BAR && wanted.counts[usize::from(BAR)] > 0 {
                return Err(PlayError::MustEnter);
            }
            match if to == OFF { 0 } else { position.waiting.on(BAR - to) } {
                0 => wanted.hits_on_the_way |= hits,
                1 => wanted.hits |= 1 << to,
                _ => return Err(PlayError::Blocked(to)),
            }
        }
        Ok(wanted)
    }

    /// Names the rule that stands between these legs and a legal play.
    fn fault(&self, legs: &[Step], dice: Dice, legal_steps: usize, least_pips: u32) -> PlayError {
        let length = |leg: &Step| leg.from - leg.to;
        let pips: u32 = legs.iter().map(|leg| u32::from(length(leg))).sum();
        let fits_a_die = |leg: &Step| {
            length(leg).is_multiple_of(dice.high()) && dice.is_double()
                || [dice.high(), dice.low()].contains(&length(leg))
                || leg.to == OFF && leg.from < dice.high()
        };
        let home: u8 = self.counts[..=6].iter().sum();
        if home < CHECKERS && legs.iter().any(|leg| leg.to == OFF) {
            PlayError::NotAllHome
        } else if !legs.iter().all(fits_a_die) {
            PlayError::WrongDice(dice)
        } else if legs.len() < legal_steps && (pips < least_pips || !dice.is_double()) {
            PlayError::Incomplete(dice)
        } else if legs.len() == 1 && legal_steps == 1 && pips < least_pips {
            PlayError::MustPlayHigher(dice.high())
        } else {
            PlayError::WrongDice(dice)
        }
    }
}

struct Reader<'a> {
    text: &'a str,
    /// Only ASCII is ever consumed, so this counts both bytes and characters.
    at: usize,
}

impl Reader<'_> {
    /// The legs of a text, in an order in which they can be made: from the rear forwards.
    fn legs_in(text: &str) -> Result<Path, PlayError> {
        let mut legs = Reader { text, at: 0 }.legs()?;
        legs.sort_unstable_by_key(|leg| core::cmp::Reverse(leg.from));
        Ok(legs)
    }

    /// Every written leg, with `hits` set where it has a `*`.
    fn legs(mut self) -> Result<Path, PlayError> {
        let bare_pairs = !self.text.contains(['/', '-']);
        let mut legs = Path::new();
        loop {
            while self.take(&[" ", "\t", ",", ";"]) {}
            if self.at == self.text.len() {
                return Ok(legs);
            }
            let path = self.path(bare_pairs)?;
            for _ in 0..self.times()? {
                legs.extend_from_slice(&path).map_err(|_| PlayError::TooLong)?;
            }
        }
    }

    fn path(&mut self, bare_pair: bool) -> Result<Path, PlayError> {
        let mut path = Path::new();
        let mut from = self.place()?;
        while self.take(&["/", "-"]) || bare_pair && path.is_empty() {
            let to = self.place()?;
            let hits = self.take(&["*"]);
            path.push(Step { from, to, hits }).map_err(|_| PlayError::TooLong)?;
            from = to;
        }
        if path.is_empty() { Err(self.stuck()) } else { Ok(path) }
    }

    fn times(&mut self) -> Result<u8, PlayError> {
        let bracket = self.take(&["("]);
        if !bracket && !self.take(&["x"]) {
            return Ok(1);
        }
        let times = self.number(1..=9)?;
        if bracket && !self.take(&[")"]) {
            return Err(self.stuck());
        }
        self.take(&["*"]);
        Ok(times)
    }

    fn place(&mut self) -> Result<u8, PlayError> {
        if self.take(&["bar", "b"]) {
            Ok(BAR)
        } else if self.take(&["off", "o"]) {
            Ok(OFF)
        } else {
            self.number(OFF..=BAR)
        }
    }

    fn number(&mut self, range: core::ops::RangeInclusive<u8>) -> Result<u8, PlayError> {
        let rest = self.text[self.at..].trim_start_matches(' ');
        self.at = self.text.len() - rest.len();
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let number = rest[..digits].parse().ok().filter(|number| range.contains(number));
        let number = number.ok_or(self.stuck())?;
        self.at += digits;
        Ok(number)
    }

    /// Consumes the first of `words` that comes next, with or without spaces before it.
    fn take(&mut self, words: &[&str]) -> bool {
        let rest = &self.text[self.at..];
        for rest in [rest, rest.trim_start_matches(' ')] {
            let starts = |word: &&&str| {
                rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
            };
            if let Some(word) = words.iter().find(starts) {
                self.at = self.text.len() - rest.len() + word.len();
                return true;
            }
        }
        false
    }

    fn stuck(&self) -> PlayError {
        PlayError::Syntax(self.at + 1)
    }
}
