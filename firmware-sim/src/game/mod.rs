//! A whole match, for a program that holds nothing but its bytes.

mod referee;
mod saved;
mod state;
mod tutor;

use heapless::String;
use sheshbesh_engine::backgammon::game::{LONGEST_ID, Phase, Rules, Situation, Variant};

use crate::Refusal;
use crate::protocol::{
    Action, BEAVERS, CUBELESS, GNUBG_ID, JACOBY, Match, NO_CRAWFORD, State, Terms, XGID,
};
pub(crate) use referee::{NO_MORE_GAMES, Referee, play, written};
pub(crate) use tutor::review;

impl Terms {
    fn read(&self) -> Result<Rules, Refusal> {
        let variant = Variant::ALL.get(usize::from(self.variant));
        let is_known = self.rules < 2 * NO_CRAWFORD && self.reserved == 0;
        let mut rules = Rules::MONEY;
        rules.variant = *variant.filter(|_| is_known).ok_or(Refusal::Unreadable)?;
        rules.length = self.length.into();
        rules.cube = self.rules & CUBELESS == 0;
        rules.jacoby = self.rules & JACOBY != 0;
        rules.beavers = self.rules & BEAVERS != 0;
        rules.crawford = self.rules & NO_CRAWFORD == 0;
        Ok(rules)
    }

    fn new(rules: Rules, seed: u32) -> Self {
        let rule = |holds: bool, rule: u8| u8::from(holds) * rule;
        Self {
            length: rules.length as u8,
            rules: rule(!rules.cube, CUBELESS)
                + rule(rules.jacoby, JACOBY)
                + rule(rules.beavers, BEAVERS)
                + rule(!rules.crawford, NO_CRAWFORD),
            variant: rules.variant as u8,
            reserved: 0,
            seed,
        }
    }
}

/// Each of these refuses a match whose bytes are damaged.
///
/// ```
/// use sheshbesh_firmware::protocol::{Action, MOVE, Match, PLAY, ROLL, Terms};
///
/// let mut game = Match::start(&Terms { length: 5, ..Terms::default() })?;
/// game.act(&Action { kind: ROLL, dice: [3, 1], ..Action::default() })?;
/// for from in [8, 6] {
///     game.act(&Action { kind: MOVE, from: [from; 4], to: [5; 4], ..Action::default() })?;
/// }
/// game.act(&Action { kind: PLAY, ..Action::default() })?;
/// assert_eq!(game.look()?.to_act, 1);
/// # Ok::<(), sheshbesh_firmware::Refusal>(())
/// ```
impl Match {
    /// The start of its first game.
    pub fn start(terms: &Terms) -> Result<Self, Refusal> {
        Ok(Referee::new(Situation::start(terms.read()?.checked()?), terms.seed).save())
    }

    /// One that goes on from a Position ID, a GNUbg ID or an XGID. The seed fixes its dice.
    pub fn read_id(id: &str, seed: u32) -> Result<Self, Refusal> {
        Ok(Referee::new(Situation::from_id(id.trim_ascii())?, seed).save())
    }

    /// Its ID of some kind, without the checkers that have been moved in this turn.
    pub fn write_id(&self, kind: u8) -> Result<String<LONGEST_ID>, Refusal> {
        let now = Referee::open(self)?.now()?;
        match kind {
            GNUBG_ID => Ok(now.gnubg_id()),
            XGID => Ok(now.xgid()),
            _ => Err(Refusal::Unreadable),
        }
    }

    /// Carries an action out. If the rules do not allow it, nothing changes.
    pub fn act(&mut self, action: &Action) -> Result<(), Refusal> {
        let mut referee = Referee::open(self)?;
        referee.act(action)?;
        *self = referee.save();
        Ok(())
    }

    /// All that there is to see.
    pub fn look(&self) -> Result<State, Refusal> {
        State::of(&Referee::open(self)?)
    }

    /// Calls `visit` with each legal play of the roll, from the start of the turn.
    pub fn for_each_play(&self, visit: &mut dyn FnMut(Action)) -> Result<(), Refusal> {
        let now = Referee::open(self)?.now()?;
        let Phase::ToMove(dice) = now.phase() else { return Err(referee::NO_DICE) };
        now.position().for_each_play(dice, |candidate| visit(referee::play(candidate)));
        Ok(())
    }

    /// Where a checker can go from a place, with one die or several: bit n stands for place n.
    pub fn targets(&self, from: u8) -> Result<u32, Refusal> {
        Ok(state::as_bits(&Referee::open(self)?.draft()?.targets(from)))
    }
}
