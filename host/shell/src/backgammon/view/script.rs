//! What a hand does for each event of the game, as a list of short movements.

use glam::{Quat, Vec3, vec3};
use sheshbesh_engine::backgammon::{BAR, OFF, Step};
use sheshbesh_play::backgammon::game::Seat;

use super::super::layout::{CUBE_SIZE, RADIUS, side};
use super::{Cargo, DiceAre, GRIP, View};
use crate::dice::{Die, Throw};
use crate::hand::{Motion, Pose, Stance};

/// Something for a seat's hand to act out.
#[derive(Clone, Copy, Debug)]
pub enum Cue {
    Move(Seat, Step),
    /// Dice in the colours of these seats, which land on these numbers.
    Throw(Seat, [(Seat, u8); 2]),
    /// The cube goes to this centre, and shows this value.
    Cube(Seat, Vec3, u32),
    /// Time to take in what has happened.
    Pause(Seat),
}

/// What happens when a leg ends.
#[derive(Clone, Copy)]
enum Deed {
    Nothing,
    Lift(u8),
    SetDown(Step),
    LiftCube(u32),
    SetCubeDown(Vec3),
    GatherDice,
    Release([(Seat, u8); 2]),
}

/// One smooth movement of a hand.
pub(super) struct Leg {
    seat: Seat,
    motion: Motion,
    deed: Deed,
}

impl Leg {
    pub(super) fn releases_dice(&self) -> bool {
        matches!(self.deed, Deed::Release(_))
    }
}

impl View {
    /// Acts for some seconds, and returns whose hand is at work.
    pub(super) fn act(&mut self, mut seconds: f32) -> Option<Seat> {
        loop {
            if self.legs.is_empty() {
                let cue = self.cues.pop_front()?;
                self.plan(cue);
            }
            let mut leg = self.legs.pop_front()?;
            let left = leg.motion.advance(&mut self.hands[leg.seat.index()], seconds);
            if let (Deed::SetDown(Step { to: OFF, .. }), Some((_, Cargo::Checker(upright)))) =
                (leg.deed, &mut self.cargo)
            {
                *upright = leg.motion.eased();
            }
            let Some(left) = left else { return Some(self.legs.push_front_mut(leg).seat) };
            seconds = left;
            self.carry_out(leg.seat, leg.deed);
        }
    }

    /// Adds a movement that starts where the last one ends. Its `arc` also lengthens it with distance.
    fn then(&mut self, seat: Seat, (grip, pose): (Vec3, Pose), arc: f32, seconds: f32, deed: Deed) {
        let motion =
            Motion::paced(self.last_stance(seat), self.stance(seat, grip, pose), arc, seconds);
        self.legs.push_back(Leg { seat, motion, deed });
    }

    fn draw_back(&mut self, seat: Seat, arc: f32, seconds: f32) {
        let motion = Motion::new(self.last_stance(seat), self.idle_stance(seat), arc, seconds);
        self.legs.push_back(Leg { seat, motion, deed: Deed::Nothing });
    }

    /// Where the hand will be when the movements planned so far are over.
    fn last_stance(&self, seat: Seat) -> Stance {
        self.legs.back().map_or(self.hands[seat.index()], |leg| leg.motion.to)
    }

    fn plan(&mut self, cue: Cue) {
        match cue {
            Cue::Move(seat, step) => {
                let to = self.top(seat, step.to, 1) + if step.hits { GRIP } else { Vec3::ZERO };
                self.plan_carry(
                    seat,
                    [self.top(seat, step.from, 0) + GRIP, to + GRIP],
                    2.0 * RADIUS,
                    [Deed::Lift(step.from), Deed::SetDown(step)],
                );
            }
            Cue::Cube(seat, to, value) => {
                let from = self.cube.map_or(to, |(centre, _)| centre);
                self.plan_carry(
                    seat,
                    [from, to].map(|centre| centre + GRIP),
                    CUBE_SIZE,
                    [Deed::LiftCube(value), Deed::SetCubeDown(to)],
                );
            }
            Cue::Throw(seat, dice) => self.plan_throw(seat, dice),
            Cue::Pause(seat) => self.draw_back(seat, 0.0, 0.7),
        }
    }

    fn plan_carry(
        &mut self,
        seat: Seat,
        [from, to]: [Vec3; 2],
        width: f32,
        [lift, set_down]: [Deed; 2],
    ) {
        let (open, closed) = (Pose::pinch(width + 1.6), Pose::pinch(width));
        self.then(seat, (from + Vec3::Z, open), 3.0, 0.06, Deed::Nothing);
        self.then(seat, (from, closed), 0.0, 0.11, lift);
        self.then(seat, (to, closed), 4.5, 0.14, set_down);
        self.then(seat, (to + Vec3::Z * 1.5, open), 0.0, 0.11, Deed::Nothing);
    }

    fn plan_throw(&mut self, seat: Seat, dice: [(Seat, u8); 2]) {
        let right = -side(seat);
        if let DiceAre::Lying(lying) = self.dice {
            let between = lying[0].centre.midpoint(lying[1].centre);
            self.then(seat, (between + Vec3::Z * 1.5, Pose::RELAXED), 3.0, 0.05, Deed::GatherDice);
            self.then(seat, (between + Vec3::Z * 2.5, Pose::FIST), 0.0, 0.16, Deed::Nothing);
        } else {
            self.then(
                seat,
                (self.hands[seat.index()].grip.with_z(6.0), Pose::FIST),
                0.0,
                0.2,
                Deed::GatherDice,
            );
        }
        let shaking = vec3(21.0 * right, -2.0 * right, 10.0);
        self.then(seat, (shaking, Pose::FIST), 1.0, 0.02, Deed::Nothing);
        for swing in [1.0, -1.0, 1.0, -1.0, 1.6] {
            self.then(
                seat,
                (shaking + vec3(1.3 * right, -0.5 * right, 1.2) * swing, Pose::FIST),
                0.0,
                0.075,
                Deed::Nothing,
            );
        }
        let release = vec3(16.5 * right, 0.5 * right, 8.0);
        self.then(
            seat,
            (release, Pose::FIST.lerp(&Pose::OPEN, 0.45)),
            0.0,
            0.1,
            Deed::Release(dice),
        );
        self.then(
            seat,
            (release + vec3(-2.5 * right, 0.0, 2.5), Pose::OPEN),
            0.0,
            0.14,
            Deed::Nothing,
        );
    }

    fn carry_out(&mut self, seat: Seat, deed: Deed) {
        match deed {
            Deed::Nothing => {}
            Deed::Lift(place) => self.lift(seat, place),
            Deed::SetDown(step) if step.hits => self.let_go(seat, step.to, &[step]),
            Deed::SetDown(step) => {
                self.stacks[seat.index()][usize::from(step.to.min(BAR))] += 1;
                self.cargo = None;
            }
            Deed::LiftCube(value) => {
                // It is offered where they may be lying.
                self.dice = DiceAre::Away;
                (self.cube, self.cargo) =
                    (self.cube.map(|(centre, _)| (centre, value)), Some((seat, Cargo::Cube)))
            }
            Deed::SetCubeDown(centre) => {
                (self.cube, self.cargo) = (self.cube.map(|(_, value)| (centre, value)), None)
            }
            Deed::GatherDice => {
                self.dice = DiceAre::Held(seat, self.dice_now().unwrap_or(self.in_hand(seat)), 0.0)
            }
            Deed::Release(dice) => {
                let held = self.in_hand(seat);
                let (from, velocity) =
                    (held[0].centre.midpoint(held[1].centre), vec3(68.0, -14.0, 0.0) * side(seat));
                self.throws += 1;
                let throw = Throw::new(
                    &self.arena(seat),
                    from,
                    velocity,
                    dice.map(|(_, number)| number),
                    self.throws,
                );
                // The hand draws back while they fall.
                self.draw_back(seat, 2.0, throw.seconds().max(0.5));
                (self.dice, self.dice_of) =
                    (DiceAre::Falling(throw, held, 0.0), dice.map(|(owner, _)| owner));
            }
        }
    }

    fn in_hand(&self, seat: Seat) -> [Die; 2] {
        let hollow = self.hands[seat.index()].hollow();
        [-1.05, 1.05].map(|aside| Die {
            centre: hollow.transform_point3(Vec3::X * aside),
            turn: Quat::from_affine3a(&hollow),
        })
    }

    /// Dice pass smoothly from the table into a hand, and from there into their fall.
    pub(super) fn dice_now(&self) -> Option<[Die; 2]> {
        let (from, to, share) = match &self.dice {
            DiceAre::Away => return None,
            DiceAre::Lying(dice) => return Some(*dice),
            DiceAre::Held(seat, from, time) => (from, self.in_hand(*seat), time / 0.16),
            DiceAre::Falling(throw, from, time) => (from, throw.at(*time), time / 0.08),
        };
        Some([0, 1].map(|die| from[die].lerp(&to[die], share.min(1.0))))
    }
}
