//! What a hand does for each event of the game, as a list of short movements.

use std::collections::VecDeque;

use glam::{Vec3, vec3};
use sheshbesh_engine::backgammon::{Dice, OFF, Step};
use sheshbesh_play::backgammon::game::Seat;

use super::super::layout::{CUBE_SIZE, NEAR, RADIUS, side};
use super::dice::DiceAre;
use super::stage::{Cargo, GRIP, Stage};
use crate::hand::{Motion, Pose, Stance};
use crate::sound::Sound;

/// Something for the hands to act out.
#[derive(Clone, Copy, Debug)]
pub enum Cue {
    Move(Seat, Step),
    /// Each player throws one die, and this seat's is the higher.
    Open(Seat, Dice),
    Throw(Seat, Dice),
    /// The cube goes to this centre, and shows this value.
    Cube(Seat, Vec3, u32),
    /// Time to take in what has happened.
    Pause(Seat),
}

/// What happens when a leg ends.
#[derive(Clone)]
enum Effect {
    Lift(u8),
    SetDown(Step),
    LiftCube(u32),
    SetCubeDown(Vec3),
    /// The hand closes on so many dice.
    GatherDice(usize),
    Rattle,
    Release(Vec<u8>),
    PutDiceAway,
}

/// One smooth movement of a hand.
struct Leg {
    motion: Motion,
    effect: Option<Effect>,
}

/// What is still to be acted out.
#[derive(Default)]
pub struct Script {
    cues: VecDeque<Cue>,
    /// Each seat's part in the cue that is under way. The two hands move at the same time.
    legs: [VecDeque<Leg>; 2],
}

impl Script {
    pub fn cue(&mut self, cue: Cue) {
        self.cues.push_back(cue);
    }

    pub fn is_over(&self) -> bool {
        self.cues.is_empty() && self.acting() == [false; 2]
    }

    pub fn releases_dice(&self) -> bool {
        self.legs.iter().flatten().any(|leg| matches!(leg.effect, Some(Effect::Release(_))))
    }

    /// Whether each seat's hand is at work.
    pub fn acting(&self) -> [bool; 2] {
        self.legs.each_ref().map(|legs| !legs.is_empty())
    }

    /// Acts for some seconds.
    pub fn act(&mut self, stage: &mut Stage, mut seconds: f32) {
        loop {
            let left = Seat::BOTH.map(|seat| self.move_hand(stage, seat, seconds));
            let [Some(first), Some(second)] = left else { return };
            let Some(cue) = self.cues.pop_front() else { return };
            seconds = first.min(second);
            self.plan(stage, cue);
        }
    }

    /// Once the hand has nothing more to do, this returns the seconds that are left over.
    fn move_hand(&mut self, stage: &mut Stage, seat: Seat, mut seconds: f32) -> Option<f32> {
        while let Some(leg) = self.legs[seat.index()].front_mut() {
            let left = leg.motion.advance(&mut stage.hands[seat.index()], seconds);
            let bears_off = matches!(leg.effect, Some(Effect::SetDown(Step { to: OFF, .. })));
            if let (true, Some((_, Cargo::Checker(upright)))) = (bears_off, &mut stage.cargo) {
                *upright = leg.motion.eased();
            }
            seconds = left?;
            if let Some(effect) = self.legs[seat.index()].pop_front()?.effect {
                self.apply(stage, seat, effect);
            }
        }
        Some(seconds)
    }

    fn planner<'a>(&'a mut self, stage: &'a Stage, seat: Seat) -> Planner<'a> {
        Planner { legs: &mut self.legs[seat.index()], stage, seat }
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
                // It is offered where dice may be lying.
                Seat::BOTH.into_iter().for_each(|seat| self.planner(stage, seat).clear_dice());
                let from = stage.cube.map_or(to, |(centre, _)| centre);
                let ends = [(from, Effect::LiftCube(value)), (to, Effect::SetCubeDown(to))];
                self.planner(stage, seat).carry(ends, CUBE_SIZE);
            }
            Cue::Open(winner, dice) => {
                self.planner(stage, winner).throw(vec![dice.high()]);
                self.planner(stage, winner.other()).throw(vec![dice.low()]);
            }
            Cue::Throw(seat, dice) => {
                self.planner(stage, seat).throw(vec![dice.high(), dice.low()]);
                self.planner(stage, seat.other()).clear_dice();
            }
            Cue::Pause(seat) => self.planner(stage, seat).draw_back(0.0, 0.7, None),
        }
    }

    fn apply(&mut self, stage: &mut Stage, seat: Seat, effect: Effect) {
        match effect {
            Effect::Lift(place) => stage.lift(seat, place),
            Effect::SetDown(step) if step.hits => stage.let_go(seat, step.to, &[step]),
            Effect::SetDown(step) => stage.set_down(seat, step.to),
            Effect::LiftCube(value) => stage.lift_cube(seat, value),
            Effect::SetCubeDown(centre) => stage.set_cube_down(centre),
            Effect::GatherDice(count) => stage.gather_dice(seat, count),
            Effect::Rattle => stage.sounds.push(Sound::Rattle),
            Effect::Release(numbers) => {
                let fall = stage.release_dice(seat, &numbers);
                // The hand draws back while they fall.
                self.planner(stage, seat).draw_back(2.0, (fall - 0.14).max(0.5), None);
            }
            Effect::PutDiceAway => stage.dice[seat.index()] = DiceAre::Away,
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
        self.legs.push_back(Leg { motion, effect });
    }

    fn draw_back(&mut self, arc: f32, seconds: f32, effect: Option<Effect>) {
        let motion =
            Motion::new(self.last_stance(), Stance::resting(self.seat == NEAR), arc, seconds);
        self.legs.push_back(Leg { motion, effect });
    }

    fn carry(&mut self, [(from, lift), (to, set_down)]: [(Vec3, Effect); 2], width: f32) {
        let open = Pose::pinch(width + 1.6);
        let closed = Pose::pinch(width);
        self.reach(from + GRIP + Vec3::Z, open, 3.0, 0.06, None);
        self.reach(from + GRIP, closed, 0.0, 0.11, Some(lift));
        self.reach(to + GRIP, closed, 4.5, 0.14, Some(set_down));
        self.reach(to + GRIP + Vec3::Z * 1.5, open, 0.0, 0.11, None);
    }

    /// Closes the hand on so many dice, with any of its own that lie on the board among them.
    fn take_dice(&mut self, count: usize) {
        let lying = self.stage.dice[self.seat.index()].lying();
        let gather = Some(Effect::GatherDice(count));
        if lying.is_empty() {
            return self.reach(self.last_stance().grip.with_z(6.0), Pose::FIST, 0.0, 0.15, gather);
        }
        let between = lying.iter().map(|die| die.centre).sum::<Vec3>() / lying.len() as f32;
        self.reach(between + Vec3::Z * 1.5, Pose::RELAXED, 3.0, 0.02, gather);
        self.reach(between + Vec3::Z * 2.5, Pose::FIST, 0.0, 0.14, None);
    }

    fn clear_dice(&mut self) {
        let count = self.stage.dice[self.seat.index()].lying().len();
        if count > 0 {
            self.take_dice(count);
            self.draw_back(2.0, 0.35, Some(Effect::PutDiceAway));
        }
    }

    fn throw(&mut self, numbers: Vec<u8>) {
        let right = -side(self.seat);
        self.take_dice(numbers.len());
        let shaking = vec3(21.0 * right, -2.0 * right, 10.0);
        let shake = vec3(1.3 * right, -0.5 * right, 1.2);
        self.reach(shaking, Pose::FIST, 1.0, 0.02, None);
        for swing in [1.0, -1.0, 1.0, -1.0, 1.6] {
            let rattle = (numbers.len() > 1).then_some(Effect::Rattle);
            self.reach(shaking + shake * swing, Pose::FIST, 0.0, 0.07, rattle);
        }
        let release = vec3(16.5 * right, 0.5 * right, 8.0);
        let opening = Pose::FIST.lerp(&Pose::OPEN, 0.45);
        self.reach(release, opening, 0.0, 0.1, Some(Effect::Release(numbers)));
        self.reach(release + vec3(-2.5 * right, 0.0, 2.5), Pose::OPEN, 0.0, 0.14, None);
    }
}
