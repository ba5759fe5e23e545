//! One moment of a game, and how each action changes it.

use super::{Action, Finish, GameError, Outcome, Phase, Rules, Seat, Setup, Variant};
use crate::backgammon::{
    Candidate, Cube, Dice, DiceError, Ending, LONGEST_MATCH, Owner, PlayError, Position, Side,
    Stakes, Win,
};

const AT_ITS_HIGHEST: &str = "the cube is at its highest";

/// Everything that a player can see: board, cube, score and dice. It holds no coming roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Situation(Setup);

impl Setup {
    /// The situation that these parts make. A position that is borne off ends the game.
    ///
    /// # Errors
    /// If the length, the score or the cube is impossible, if a double is on offer that the rules
    /// forbid, or if the phase says that a game is over which is not.
    pub fn checked(mut self) -> Result<Situation, GameError> {
        self.rules = self.rules.checked()?;
        self.crawford_game &= self.rules.is_match();
        self.redoubler = self.redoubler.filter(|_| self.phase == Phase::ToRoll && self.cube >= 4);
        self.check_score()?;
        self.stakes()?;
        let mut situation = Situation(self);
        match (self.phase, situation.why_no_double()) {
            (Phase::Doubled, Some(reason)) => return Err(GameError::MayNotDouble(reason)),
            (Phase::Over(_), _) if self.position.ending().is_none() => {
                return Err(situation.out_of_turn());
            }
            _ => {}
        }
        situation.end_if_borne_off();
        Ok(situation)
    }
}

/// A money game with a centred cube, in which the second seat is about to roll.
impl From<Position> for Situation {
    fn from(position: Position) -> Self {
        let start = Setup::new(Rules::MONEY, [0, 0], false);
        let mut situation = Self(Setup { position, phase: Phase::ToRoll, ..start });
        situation.end_if_borne_off();
        situation
    }
}

impl Situation {
    /// The start of the first game. A length beyond the longest match is cut down to it,
    /// and a limit that no cube can show is dropped.
    pub fn start(mut rules: Rules) -> Self {
        rules.length = rules.length.min(LONGEST_MATCH.into());
        rules.cube_limit = rules.cube_limit.filter(|&most| Cube::new(most, Owner::Centre).is_ok());
        Setup::new(rules, [0, 0], false).checked().expect("no match is over at its start")
    }

    /// The second seat about to roll in `position`, in some game that has these stakes.
    pub fn at(position: &Position, stakes: Stakes) -> Self {
        let [own, other] = stakes.away().unwrap_or_default().map(u32::from);
        let rules = Rules {
            length: own.max(other),
            cube: !stakes.is_cubeless(),
            crawford: true,
            jacoby: stakes.has_jacoby() && !stakes.is_cubeless(),
            beavers: stakes.has_beavers(),
            cube_limit: stakes.cube_limit(),
            variant: if stakes.has_backgammons() { Variant::Backgammon } else { Variant::Tavla },
        };
        let owner = match stakes.cube().owner() {
            Owner::Centre => None,
            Owner::OnRoll => Some(Seat::Second),
            Owner::Waiting => Some(Seat::First),
        };
        let start = Setup::new(rules, [rules.length - other, rules.length - own], false);
        let cube = stakes.cube().value();
        let mut situation =
            Self(Setup { position: *position, cube, owner, phase: Phase::ToRoll, ..start });
        situation.end_if_borne_off();
        situation
    }

    /// Its parts, to change and check again.
    pub fn setup(&self) -> Setup {
        self.0
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.0.rules
    }

    /// The score, with this game's points once it is over.
    pub fn score(&self) -> [u32; 2] {
        let mut score = self.0.score;
        if let Some(outcome) = self.outcome() {
            score[outcome.winner.index()] += outcome.points;
        }
        score
    }

    /// Whether this is the Crawford game.
    pub fn is_crawford_game(&self) -> bool {
        self.0.crawford_game
    }

    /// The checkers, seen by the player on roll.
    pub fn position(&self) -> &Position {
        &self.0.position
    }

    /// One seat's checkers.
    pub fn side(&self, seat: Seat) -> &Side {
        if seat == self.0.on_roll { self.0.position.on_roll() } else { self.0.position.waiting() }
    }

    /// Whose turn it is. That player stays on roll while a double is answered.
    pub fn on_roll(&self) -> Seat {
        self.0.on_roll
    }

    /// Who has the next decision.
    pub fn to_act(&self) -> Seat {
        if self.0.phase == Phase::Doubled { self.0.on_roll.other() } else { self.0.on_roll }
    }

    /// Who takes `action`, if it is taken now.
    pub fn actor(&self, action: Action) -> Seat {
        match (action, self.0.redoubler) {
            (Action::Open(seat, _) | Action::Resign(seat, _), _) => seat,
            (Action::Pass | Action::Raccoon, Some(redoubler)) => redoubler.other(),
            _ => self.to_act(),
        }
    }

    /// The cube's value, not counting a double that is still to be answered.
    pub fn cube(&self) -> u32 {
        self.0.cube
    }

    /// Who owns the cube, unless it is in the centre.
    pub fn cube_owner(&self) -> Option<Seat> {
        self.0.owner
    }

    /// What the game is waiting for.
    pub fn phase(&self) -> Phase {
        self.0.phase
    }

    /// The result, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        if let Phase::Over(outcome) = self.0.phase { Some(outcome) } else { None }
    }

    /// Who has won the match, once it is over.
    pub fn match_winner(&self) -> Option<Seat> {
        let has_won = |seat: &Seat| self.score()[seat.index()] >= self.0.rules.length;
        Seat::BOTH.into_iter().filter(|_| self.0.rules.is_match()).find(has_won)
    }

    /// What the player on roll is playing for.
    pub fn stakes(&self) -> Stakes {
        self.0.stakes().expect("a situation's score and cube have been checked")
    }

    /// Whether the player on roll can double now, with something to gain by it.
    pub fn may_double(&self) -> bool {
        self.0.phase == Phase::ToRoll && self.stakes().may_double()
    }

    /// Whether the double on offer may be beavered.
    pub fn may_beaver(&self) -> bool {
        let has_room = 4 * self.0.cube <= self.0.rules.highest_cube();
        self.0.phase == Phase::Doubled && self.0.rules.beavers && has_room
    }

    /// What a win of this kind pays now.
    pub fn points_for(&self, win: Win) -> u32 {
        self.0.cube * u32::from(self.counted(win).points())
    }

    /// The same board and score without a cube in play.
    #[must_use]
    pub fn cubeless(&self) -> Self {
        let Rules { length, crawford, variant, .. } = self.0.rules;
        let rules = Rules { length, crawford, variant, ..Rules::CUBELESS };
        let phase = if self.0.phase == Phase::Doubled { Phase::ToRoll } else { self.0.phase };
        Self(Setup { rules, phase, redoubler: None, ..self.0 })
    }

    /// The same situation with the players seated so that `seat` is on roll.
    #[must_use]
    pub fn with_on_roll(&self, seat: Seat) -> Self {
        if seat == self.0.on_roll {
            return *self;
        }
        let mut swapped = Setup { on_roll: seat, owner: self.0.owner.map(Seat::other), ..self.0 };
        swapped.redoubler = self.0.redoubler.map(Seat::other);
        swapped.score.reverse();
        if let Phase::Over(outcome) = &mut swapped.phase {
            outcome.winner = outcome.winner.other();
        }
        Self(swapped)
    }

    /// The same turn before any double or roll.
    #[must_use]
    pub fn before_roll(&self) -> Self {
        if self.outcome().is_some() {
            *self
        } else {
            Self(Setup { phase: Phase::ToRoll, ..self.0 })
        }
    }

    /// The start of the next game, if this one is over and the match is not.
    pub fn next_game(&self) -> Option<Self> {
        let at_match_point =
            |score: [u32; 2]| score.iter().any(|points| points + 1 == self.0.rules.length);
        let crawford_game =
            self.0.rules.crawford && at_match_point(self.score()) && !at_match_point(self.0.score);
        self.outcome().and(Setup::new(self.0.rules, self.score(), crawford_game).checked().ok())
    }

    /// The play that `text` describes, for the dice that are waiting to be played.
    ///
    /// # Errors
    /// If no dice are waiting, or the text is not a legal play of them.
    pub fn read_play(&self, text: &str) -> Result<Action, GameError> {
        match self.0.phase {
            Phase::ToMove(dice) => Ok(Action::Play(self.0.position.read_play(dice, text)?)),
            _ => Err(self.out_of_turn()),
        }
    }

    /// The roll that `text` gives. For the opening roll, the first die is that of `first`.
    ///
    /// # Errors
    /// If the text is not two dice.
    pub fn read_roll(&self, text: &str, first: Seat) -> Result<Action, DiceError> {
        let dice: Dice = text.parse()?;
        let has_won = text.trim_start().starts_with(char::from(b'0' + dice.high()));
        Ok(match self.0.phase {
            Phase::Opening => Action::Open(if has_won { first } else { first.other() }, dice),
            _ => Action::Roll(dice),
        })
    }

    /// The one play that the dice allow, if there is no choice.
    pub fn forced_play(&self) -> Option<Action> {
        let Phase::ToMove(dice) = self.0.phase else { return None };
        let mut plays = 0;
        let mut last = None;
        self.0.position.for_each_play(dice, |candidate| {
            plays += 1;
            last = Some(*candidate);
        });
        last.filter(|_| plays == 1).map(Action::Play)
    }

    /// The situation after an action.
    ///
    /// # Errors
    /// If the rules do not allow the action now.
    #[inline(never)]
    pub fn after(&self, action: Action) -> Result<Self, GameError> {
        let mut next = self.0;
        let redoubler = next.redoubler.take();
        let on_roll = self.0.on_roll;
        let cube = self.0.cube;
        let over = |winner, points, finish| Phase::Over(Outcome { winner, points, finish });
        next.phase = match (self.0.phase, action) {
            (Phase::Opening, Action::Open(_, dice)) if dice.is_double() => {
                return Err(GameError::OpeningDouble);
            }
            (Phase::Opening, Action::Open(seat, dice)) => {
                next.on_roll = seat;
                Phase::ToMove(dice)
            }
            (Phase::ToRoll, Action::Roll(dice)) => Phase::ToMove(dice),
            (Phase::ToMove(dice), Action::Play(play)) => {
                self.check_play(dice, &play)?;
                next.position = *play.result();
                next.on_roll = on_roll.other();
                Phase::ToRoll
            }
            (Phase::ToRoll, Action::Double) => match self.why_no_double() {
                Some(reason) => return Err(GameError::MayNotDouble(reason)),
                None => Phase::Doubled,
            },
            (Phase::Doubled, Action::Beaver) if !self.may_beaver() => {
                return Err(GameError::NoBeavers);
            }
            (Phase::Doubled, Action::Take | Action::Beaver) => {
                next.cube *= if action == Action::Beaver { 4 } else { 2 };
                next.owner = Some(on_roll.other());
                next.redoubler = next.owner.filter(|_| action == Action::Beaver);
                Phase::ToRoll
            }
            (Phase::ToRoll, Action::Raccoon) if redoubler.is_some() => {
                if cube >= self.0.rules.highest_cube() {
                    return Err(GameError::MayNotDouble(AT_ITS_HIGHEST));
                }
                next.cube *= 2;
                next.redoubler = redoubler.map(Seat::other);
                Phase::ToRoll
            }
            (Phase::ToRoll, Action::Pass) if redoubler.is_some() => {
                next.cube /= 2;
                over(self.actor(action).other(), next.cube, Finish::Passed)
            }
            (Phase::Doubled, Action::Pass) => over(on_roll, cube, Finish::Passed),
            (Phase::Over(_), _) => return Err(self.out_of_turn()),
            (_, Action::Resign(seat, points)) if self.may_resign(seat, points) => {
                over(seat.other(), points, Finish::Resigned)
            }
            (_, Action::Resign(_, points)) => return Err(GameError::Resignation { cube, points }),
            _ => return Err(self.out_of_turn()),
        };
        let mut next = Self(next);
        next.end_if_borne_off();
        Ok(next)
    }

    fn check_play(&self, dice: Dice, play: &Candidate) -> Result<(), PlayError> {
        let mut is_legal = false;
        self.0.position.for_each_play(dice, |candidate| is_legal |= candidate == play);
        if is_legal { Ok(()) } else { Err(PlayError::WrongDice(dice)) }
    }

    /// A resignation is for one to three times the cube, or for exactly the rest of the match.
    fn may_resign(&self, seat: Seat, points: u32) -> bool {
        let needed = self.0.rules.length.checked_sub(self.0.score[seat.other().index()]);
        (1..=3).any(|times| points == times * self.0.cube)
            || self.0.rules.is_match() && needed == Some(points)
    }

    fn counted(&self, win: Win) -> Win {
        if self.0.rules.jacoby && self.0.owner.is_none() {
            Win::Single
        } else {
            self.0.rules.counted(win)
        }
    }

    fn end_if_borne_off(&mut self) {
        let (winner, win) = match self.0.position.ending() {
            Some(Ending::Won(win)) => (self.0.on_roll, win),
            Some(Ending::Lost(win)) => (self.0.on_roll.other(), win),
            None => return,
        };
        let points = self.points_for(win);
        let finish = Finish::BorneOff(self.counted(win));
        self.0.phase = Phase::Over(Outcome { winner, points, finish });
    }

    /// The rule, if any, that keeps the player on roll from doubling.
    pub fn why_no_double(&self) -> Option<&'static str> {
        [
            (!self.0.rules.cube, "this game has no cube"),
            (self.0.crawford_game, "this is the Crawford game"),
            (self.0.owner == Some(self.0.on_roll.other()), "the opponent owns the cube"),
            (self.0.cube >= self.0.rules.highest_cube(), AT_ITS_HIGHEST),
        ]
        .into_iter()
        .find_map(|(applies, reason)| applies.then_some(reason))
    }

    fn out_of_turn(&self) -> GameError {
        GameError::OutOfTurn(match self.0.phase {
            Phase::Opening => "the game starts with the opening roll",
            Phase::ToRoll => "the dice have not been rolled",
            Phase::ToMove(_) => "the dice are rolled and must be played",
            Phase::Doubled => "the double must be answered first",
            Phase::Over(_) => "the game is over",
        })
    }
}
