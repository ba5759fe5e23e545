//! A match that has been opened, and what each action does to it. The rules are the engine's.

use core::mem::discriminant;

use heapless::Vec;
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;
use sheshbesh_engine::backgammon::game::{self, Draft, GameError, Phase, Seat, Situation};
use sheshbesh_engine::backgammon::{BAR, Candidate, Dice, PlayError, Win};

use crate::Refusal;
use crate::protocol::{
    Action, BEAVER, DOUBLE, MOVE, NEXT_GAME, PASS, PLAY, RACCOON, RESIGN, ROLL, TAKE, TAKE_BACK,
};

pub(super) const NO_DICE: Refusal = out_of_turn("no dice are waiting to be played");
pub(crate) const NO_MORE_GAMES: Refusal = out_of_turn("the match is over");
const CUBE_ACTIONS: [(u8, game::Action); 5] = [
    (DOUBLE, game::Action::Double),
    (TAKE, game::Action::Take),
    (PASS, game::Action::Pass),
    (BEAVER, game::Action::Beaver),
    (RACCOON, game::Action::Raccoon),
];

const fn out_of_turn(why: &'static str) -> Refusal {
    Refusal::Game(GameError::OutOfTurn(why))
}

pub(crate) struct Referee {
    /// Before the `ending`, if there is one.
    pub(super) situation: Situation,
    /// The pass or the resignation that has ended the game.
    pub(super) ending: Option<Action>,
    /// Where each checker that has been moved in this turn started and ended.
    pub(super) moved: Vec<[u8; 2], 4>,
    pub(super) seed: u32,
    /// How often the match has thrown its own dice.
    pub(super) throws: u32,
}

impl Referee {
    pub(super) fn new(situation: Situation, seed: u32) -> Self {
        Self { situation, ending: None, moved: Vec::new(), seed, throws: 0 }
    }

    pub(crate) fn now(&self) -> Result<Situation, Refusal> {
        match &self.ending {
            Some(ending) => Ok(self.situation.after(self.read(ending)?)?),
            None => Ok(self.situation),
        }
    }

    /// The turn so far.
    pub(super) fn draft(&self) -> Result<Draft, Refusal> {
        self.draft_of(&self.moved)
    }

    fn draft_of(&self, moved: &[[u8; 2]]) -> Result<Draft, Refusal> {
        let draft = Draft::new(&self.situation).filter(|_| self.ending.is_none());
        let (Some(mut draft), Phase::ToMove(dice)) = (draft, self.situation.phase()) else {
            return Err(NO_DICE);
        };
        for &[from, to] in moved {
            if draft.make(from, to).is_none() {
                let mover = draft.position().on_roll();
                let other = draft.position().waiting();
                return Err(GameError::Play(match from {
                    _ if mover.on(from) == 0 => PlayError::NoChecker(from),
                    ..BAR if mover.on(BAR) > 0 => PlayError::MustEnter,
                    _ if to >= from => PlayError::Backwards(from, to),
                    _ if to > 0 && other.on(BAR - to) > 1 => PlayError::Blocked(to),
                    _ => PlayError::WrongDice(dice),
                })
                .into());
            }
        }
        Ok(draft)
    }

    pub(super) fn act(&mut self, action: &Action) -> Result<(), Refusal> {
        let now = self.now()?;
        match action.kind {
            _ if action.reserved != 0 => return Err(Refusal::Unreadable),
            MOVE => {
                let all_moved = Refusal::Game(GameError::Play(PlayError::TooLong));
                self.moved.push([action.from[0], action.to[0]]).or(Err(all_moved))?;
                return self.draft().map(drop);
            }
            TAKE_BACK => {
                return self.moved.pop().map(drop).ok_or(out_of_turn("no checker has been moved"));
            }
            NEXT_GAME if now.outcome().is_none() => return Err(out_of_turn("the game goes on")),
            NEXT_GAME => {
                self.situation = now.next_game().ok_or(NO_MORE_GAMES)?;
                self.ending = None;
            }
            PASS | RESIGN => {
                now.after(self.read(action)?)?;
                self.ending = Some(*action);
            }
            _ => self.situation = now.after(self.read(action)?)?,
        }
        let has_thrown = action.kind == ROLL && action.dice == [0; 2];
        self.throws = self.throws.wrapping_add(has_thrown.into());
        self.moved.clear();
        Ok(())
    }

    /// An action in the engine's terms.
    pub(crate) fn read(&self, action: &Action) -> Result<game::Action, Refusal> {
        match action.kind {
            _ if action.reserved != 0 => Err(Refusal::Unreadable),
            ROLL => self.roll(action.dice),
            PLAY => self.play(action),
            RESIGN => {
                let (seat, win) = action.resignation()?;
                Ok(game::Action::Resign(seat, self.situation.points_for(win)))
            }
            kind => {
                let known = CUBE_ACTIONS.iter().find(|(code, _)| *code == kind);
                known.map(|&(_, action)| action).ok_or(Refusal::Unreadable)
            }
        }
    }

    fn roll(&self, [first, second]: [u8; 2]) -> Result<game::Action, Refusal> {
        let is_opening = self.situation.phase() == Phase::Opening;
        let key = u64::from(self.seed) << 32 | u64::from(self.throws);
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(key);
        let (dice, is_second_higher) = match [first, second] {
            [0, 0] if is_opening => (Dice::opening(&mut rng), rng.next_u32() >> 31 == 1),
            [0, 0] => (Dice::roll(&mut rng), false),
            _ => (Dice::new(first, second)?, second > first),
        };
        let seat = Seat::BOTH[usize::from(is_second_higher)];
        Ok(if is_opening { game::Action::Open(seat, dice) } else { game::Action::Roll(dice) })
    }

    fn play(&self, action: &Action) -> Result<game::Action, Refusal> {
        let steps: [_; 4] = core::array::from_fn(|step| [action.from[step], action.to[step]]);
        let given = steps.get(..action.steps.into()).ok_or(GameError::Play(PlayError::TooLong))?;
        let draft = self.draft_of(if given.is_empty() { &self.moved } else { given });
        // Borrowed, which spares a chip's stack a copy.
        let draft = draft.as_ref().map_err(|refusal| *refusal)?;
        let Phase::ToMove(dice) = self.situation.phase() else { return Err(NO_DICE) };
        Ok(draft.finished().ok_or(GameError::Play(PlayError::Incomplete(dice)))?)
    }
}

impl Action {
    /// Who resigns, and what.
    pub(crate) fn resignation(&self) -> Result<(Seat, Win), Refusal> {
        let seat = Seat::BOTH.get(usize::from(self.seat));
        let wins = [Win::Single, Win::Gammon, Win::Backgammon];
        let win = wins.into_iter().find(|win| win.points() == self.win);
        seat.copied().zip(win).filter(|_| self.kind == RESIGN).ok_or(Refusal::Unreadable)
    }
}

pub(crate) fn play(candidate: &Candidate) -> Action {
    let mut action = Action { kind: PLAY, ..Action::default() };
    for (index, step) in candidate.play().steps().iter().enumerate() {
        action.from[index] = step.from;
        action.to[index] = step.to;
        action.hits |= u8::from(step.hits) << index;
        action.steps += 1;
    }
    action
}

/// What the engine has decided, or else the throw or the next game that is due.
pub(crate) fn written(decided: Option<game::Action>, now: &Situation) -> Action {
    let kind = match decided {
        Some(game::Action::Play(candidate)) => return play(&candidate),
        _ if now.outcome().is_some() => NEXT_GAME,
        _ => {
            let is_it = |(_, action): &&(u8, game::Action)| {
                decided.is_some_and(|decided| discriminant(&decided) == discriminant(action))
            };
            CUBE_ACTIONS.iter().find(is_it).map_or(ROLL, |&(kind, _)| kind)
        }
    };
    Action { kind, ..Action::default() }
}
