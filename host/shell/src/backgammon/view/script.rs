//! What a hand does for each event of the game, as a list of short movements.

use std::collections::VecDeque;

use glam::{Vec3, vec3};
use sheshbesh_engine::backgammon::{OFF, Step};
use sheshbesh_play::backgammon::game::Seat;

use super::super::layout::{CUBE_SIZE, RADIUS, side};
use super::stage::{Cargo, DiceAre, GRIP, Stage};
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
enum Effect {
    Lift(u8),
    SetDown(Step),
    LiftCube(u32),
    SetCubeDown(Vec3),
    GatherDice,
    Release([(Seat, u8); 2]),
}

/// One smooth movement of a hand.
struct Leg {
    seat: Seat,
    motion: Motion,
    effect: Option<Effect>,
}

/// What is still to be acted out.
#[derive(Default)]
pub struct Script {
    cues: VecDeque<Cue>,
    /// Those of the cue that is under way.
    legs: VecDeque<Leg>,
}

impl Script {
    pub fn cue(&mut self, cue: Cue) {
        self.cues.push_back(cue);
    }

    pub fn is_over(&self) -> bool {
        self.cues.is_empty() && self.legs.is_empty()
    }

    pub fn releases_dice(&self) -> bool {
        self.legs.iter().any(|leg| matches!(leg.effect, Some(Effect::Release(_))))
    }

    /// Acts for some seconds, and returns whose hand is at work.
    pub fn act(&mut self, stage: &mut Stage, mut seconds: f32) -> Option<Seat> {
        loop {
            if self.legs.is_empty() {
                let cue = self.cues.pop_front()?;
                self.plan(stage, cue);
            }
            let leg = self.legs.front_mut()?;
            let left = leg.motion.advance(&mut stage.hands[leg.seat.index()], seconds);
            let bears_off = matches!(leg.effect, Some(Effect::SetDown(Step { to: OFF, .. })));
            if let (true, Some((_, Cargo::Checker(upright)))) = (bears_off, &mut stage.cargo) {
                *upright = leg.motion.eased();
            }
            let Some(left) = left else { return Some(leg.seat) };
            seconds = left;
            let Leg { seat, effect, .. } = self.legs.pop_front()?;
            if let Some(effect) = effect {
                self.apply(stage, seat, effect);
            }
        }
    }

    fn planner<'a>(&'a mut self, stage: &'a Stage, seat: Seat) -> Planner<'a> {
        Planner { legs: &mut self.legs, stage, seat }
    }

    fn plan(&mut self, stage: &Stage, cue: Cue) {
        match cue {
            Cue::Move(seat, step) => {
                let from = stage.top(seat, step.from, 0);
                let to = stage.top(seat, step.to, 1) + if step.hits { GRIP } else { Vec3::ZERO };
                let ends = [(from, Effect::Lift(step.from)), (to, Effect::SetDown(step))];
                self.planner(stage, seat).carry(ends, 2.0 * RADIUS);
            }
            Cue::Cube(seat, to, value) => {
                let from = stage.cube.map_or(to, |(centre, _)| centre);
                let ends = [(from, Effect::LiftCube(value)), (to, Effect::SetCubeDown(to))];
                self.planner(stage, seat).carry(ends, CUBE_SIZE);
            }
            Cue::Throw(seat, dice) => self.planner(stage, seat).throw(dice),
            Cue::Pause(seat) => self.planner(stage, seat).draw_back(0.0, 0.7),
        }
    }

    fn apply(&mut self, stage: &mut Stage, seat: Seat, effect: Effect) {
        match effect {
            Effect::Lift(place) => stage.lift(seat, place),
            Effect::SetDown(step) if step.hits => stage.let_go(seat, step.to, &[step]),
            Effect::SetDown(step) => stage.set_down(seat, step.to),
            Effect::LiftCube(value) => stage.lift_cube(seat, value),
            Effect::SetCubeDown(centre) => stage.set_cube_down(centre),
            Effect::GatherDice => stage.gather_dice(seat),
            Effect::Release(dice) => {
                let fall = stage.release_dice(seat, dice);
                // The hand draws back while they fall.
                self.planner(stage, seat).draw_back(2.0, fall.max(0.5));
            }
        }
    }
}

/// Adds movements of one hand, each of which starts where the last one ends.
struct Planner<'a> {
    legs: &'a mut VecDeque<Leg>,
    stage: &'a Stage,
    seat: Seat,
}

impl Planner<'_> {
    fn last_stance(&self) -> Stance {
        self.legs.back().map_or(self.stage.hands[self.seat.index()], |leg| leg.motion.to)
    }

    /// A movement with an `arc` also takes longer with distance.
    fn reach(&mut self, grip: Vec3, pose: Pose, arc: f32, seconds: f32, effect: Option<Effect>) {
        let to = self.stage.stance(self.seat, grip, pose);
        let motion = Motion::paced(self.last_stance(), to, arc, seconds);
        self.legs.push_back(Leg { seat: self.seat, motion, effect });
    }

    fn draw_back(&mut self, arc: f32, seconds: f32) {
        let motion =
            Motion::new(self.last_stance(), self.stage.idle_stance(self.seat), arc, seconds);
        self.legs.push_back(Leg { seat: self.seat, motion, effect: None });
    }

    fn carry(&mut self, [(from, lift), (to, set_down)]: [(Vec3, Effect); 2], width: f32) {
        let open = Pose::pinch(width + 1.6);
        let closed = Pose::pinch(width);
        self.reach(from + GRIP + Vec3::Z, open, 3.0, 0.06, None);
        self.reach(from + GRIP, closed, 0.0, 0.11, Some(lift));
        self.reach(to + GRIP, closed, 4.5, 0.14, Some(set_down));
        self.reach(to + GRIP + Vec3::Z * 1.5, open, 0.0, 0.11, None);
    }

    fn throw(&mut self, dice: [(Seat, u8); 2]) {
        let right = -side(self.seat);
        if let DiceAre::Lying(lying) = self.stage.dice {
            let between = lying[0].centre.midpoint(lying[1].centre);
            self.reach(between + Vec3::Z * 1.5, Pose::RELAXED, 3.0, 0.05, Some(Effect::GatherDice));
            self.reach(between + Vec3::Z * 2.5, Pose::FIST, 0.0, 0.16, None);
        } else {
            let raised = self.last_stance().grip.with_z(6.0);
            self.reach(raised, Pose::FIST, 0.0, 0.2, Some(Effect::GatherDice));
        }
        let shaking = vec3(21.0 * right, -2.0 * right, 10.0);
        let shake = vec3(1.3 * right, -0.5 * right, 1.2);
        self.reach(shaking, Pose::FIST, 1.0, 0.02, None);
        for swing in [1.0, -1.0, 1.0, -1.0, 1.6] {
            self.reach(shaking + shake * swing, Pose::FIST, 0.0, 0.075, None);
        }
        let release = vec3(16.5 * right, 0.5 * right, 8.0);
        let opening = Pose::FIST.lerp(&Pose::OPEN, 0.45);
        self.reach(release, opening, 0.0, 0.1, Some(Effect::Release(dice)));
        self.reach(release + vec3(-2.5 * right, 0.0, 2.5), Pose::OPEN, 0.0, 0.14, None);
    }
}
