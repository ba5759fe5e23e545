//! Where the checkers, the cube, the dice and the hands are at one moment.

use glam::{Vec2, Vec3, vec2, vec3};
use sheshbesh_engine::backgammon::game::Setup;
use sheshbesh_engine::backgammon::{BAR, OFF, Position, Step};
use sheshbesh_play::backgammon::game::{Phase, Seat, Situation};

use super::super::layout::{
    BAR_EDGE, FELT_DEPTH, FELT_EDGE, Layout, NEAR, RADIUS, THICKNESS, side,
};
use super::dice::{DiceAre, in_hand};
use crate::dice::{Arena, Die, SIZE, Throw};
use crate::hand::{HOVER, Hand, Patience, Pose, Stance};
use crate::scene::Camera;
use crate::sound::Sound;

/// From a checker's underside to where the fingertips hold it.
pub(super) const GRIP: Vec3 = vec3(0.0, 0.0, 0.85);

/// A checker on its way, without a hand, to a place in which it is already counted.
pub(super) struct Flight {
    pub(super) seat: Seat,
    pub(super) place: u8,
    pub(super) from: Vec3,
    pub(super) arc: f32,
    seconds: f32,
    pub(super) done: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cargo {
    /// With how far it stands on its edge.
    Checker(f32),
    Cube,
}

pub struct Stage {
    pub layout: Layout,
    /// Whether the players have changed sides, and taken their colours along.
    pub is_flipped: bool,
    /// The hand that follows the pointer or the keys, and where to.
    pub guided: Option<(Seat, Vec2)>,
    pub(super) stacks: [[u8; 26]; 2],
    /// Its centre and value, in a game that has one.
    pub(super) cube: Option<(Vec3, u32)>,
    /// By seat.
    pub(super) dice: [DiceAre; 2],
    pub(super) counted_by: Seat,
    pub(super) flights: Vec<Flight>,
    pub(super) looks: [Hand; 2],
    pub(super) hands: [Stance; 2],
    pub(super) cargo: Option<(Seat, Cargo)>,
    /// The near hand always comes from the viewer's right.
    pub(super) camera: Camera,
    /// What has sounded, and has not been played yet.
    pub sounds: Vec<Sound>,
    throws: u64,
    patience: Patience,
    /// Whether the pointer has moved lately.
    is_attentive: bool,
}

impl Default for Stage {
    fn default() -> Self {
        let nowhere = Stance { grip: Vec3::ZERO, heading: 0.0, pose: Pose::RELAXED };
        let mut stage = Self {
            layout: Layout::default(),
            is_flipped: false,
            guided: None,
            stacks: [Position::START.on_roll().counts(); 2],
            cube: None,
            dice: Default::default(),
            counted_by: NEAR,
            flights: Vec::new(),
            looks: Hand::pair(),
            hands: [nowhere; 2],
            cargo: None,
            camera: Camera::HOME,
            sounds: Vec::new(),
            throws: 0,
            patience: Patience::default(),
            is_attentive: false,
        };
        stage.hands = Seat::BOTH.map(|seat| stage.idle_stance(seat));
        stage
    }
}

impl Stage {
    pub(super) fn has_dice_in_the_air(&self) -> bool {
        self.dice.iter().any(|dice| matches!(dice, DiceAre::Held(..) | DiceAre::Falling(..)))
    }

    /// Drops whatever is held or on its way, and clears the dice away.
    pub(super) fn clear(&mut self) {
        self.flights.clear();
        self.cargo = None;
        self.dice = Default::default();
    }

    /// Shows a situation at once, with its checkers as in `position`.
    pub fn settle(&mut self, situation: &Situation, position: &Position, counted_by: Seat) {
        let mut stacks = [position.on_roll().counts(), position.waiting().counts()];
        stacks.rotate_left(situation.on_roll().index());
        self.set_out(&situation.setup(), stacks, counted_by);
    }

    /// The same for parts that need not fit together, with each seat's checkers.
    pub fn set_out(&mut self, terms: &Setup, stacks: [[u8; 26]; 2], counted_by: Seat) {
        let on_roll = terms.on_roll;
        self.stacks = stacks;
        self.counted_by = counted_by;
        self.cube = (terms.rules.cube && !terms.crawford_game).then(|| match terms.phase {
            Phase::Doubled => (Layout::offered_cube(on_roll.other()), 2 * terms.cube),
            _ => (self.layout.cube(terms.owner), terms.cube),
        });
        if let (Phase::ToMove(dice), [DiceAre::Away, DiceAre::Away]) = (terms.phase, &self.dice) {
            let placed = Throw::placed(&self.arena(on_roll), &[dice.high(), dice.low()]);
            self.dice[on_roll.index()] = DiceAre::Lying(placed.at(0.0).to_vec());
        }
    }

    /// The spot of the last checker in a place, or with `extra`, of one that would be added.
    pub fn top(&self, seat: Seat, place: u8, extra: u8) -> Vec3 {
        self.layout.spot(
            seat,
            place,
            (self.stacks[seat.index()][usize::from(place)] + extra).saturating_sub(1),
        )
    }

    /// Whether a point of the table is on a die.
    pub fn is_on_dice(&self, at: Vec2) -> bool {
        self.dice
            .iter()
            .flat_map(DiceAre::lying)
            .any(|die| die.centre.truncate().distance(at) < 0.75 * SIZE)
    }

    pub fn is_on_cube(&self, at: Vec2) -> bool {
        self.cube.is_some_and(|(centre, _)| centre.truncate().distance(at) < 2.8)
    }

    /// The hand of `seat` takes hold of the last checker in a place.
    pub fn lift(&mut self, seat: Seat, place: u8) {
        self.hands[seat.index()] =
            self.stance(seat, self.top(seat, place, 0) + GRIP, Pose::pinch(2.0 * RADIUS));
        let count = &mut self.stacks[seat.index()][usize::from(place)];
        *count = count.saturating_sub(1);
        self.cargo = Some((seat, Cargo::Checker(0.0)));
    }

    /// The hand lets its checker go, which slides to a place. Whatever `steps` hit hops to the bar.
    pub fn let_go(&mut self, seat: Seat, place: u8, steps: &[Step]) {
        self.send(seat, self.hands[seat.index()].grip - GRIP, place, steps);
    }

    /// A checker that has made these steps goes to their end: from the hand, or else by itself.
    pub fn arrive(&mut self, seat: Seat, steps: &[Step]) {
        let mut from = self.hands[seat.index()].grip - GRIP;
        if self.cargo.is_none() {
            from = self.top(seat, steps[0].from, 0);
            let count = &mut self.stacks[seat.index()][usize::from(steps[0].from)];
            *count = count.saturating_sub(1);
        }
        self.send(seat, from, steps[steps.len() - 1].to, steps);
    }

    fn send(&mut self, seat: Seat, from: Vec3, place: u8, steps: &[Step]) {
        steps
            .iter()
            .filter(|step| step.hits)
            .for_each(|step| self.knock(seat.other(), BAR - step.to));
        self.stacks[seat.index()][usize::from(place)] += 1;
        let distance = from.distance(self.top(seat, place, 0));
        let seconds = 0.1 + distance / 150.0;
        self.flights.push(Flight {
            seat,
            place,
            from,
            arc: (0.2 * distance - 1.0).clamp(0.0, 4.0),
            seconds,
            done: 0.0,
        });
        self.cargo = None;
    }

    fn knock(&mut self, seat: Seat, point: u8) {
        self.sounds.push(Sound::Hit);
        self.flights.push(Flight {
            seat,
            place: BAR,
            from: self.top(seat, point, 0),
            arc: 6.0,
            seconds: 0.45,
            done: 0.0,
        });
        let stacks = &mut self.stacks[seat.index()];
        stacks[usize::from(BAR)] += std::mem::take(&mut stacks[usize::from(point)]);
    }

    /// The checker in the hand vanishes, for the board to be set out afresh.
    pub fn empty_hand(&mut self) {
        self.cargo = None;
    }

    /// The hand sets its checker down exactly in its place.
    pub(super) fn set_down(&mut self, seat: Seat, place: u8) {
        self.sounds.push(Sound::Checker);
        self.stacks[seat.index()][usize::from(place)] += 1;
        self.cargo = None;
    }

    pub(super) fn lift_cube(&mut self, seat: Seat, value: u32) {
        self.cube = self.cube.map(|(centre, _)| (centre, value));
        self.cargo = Some((seat, Cargo::Cube));
    }

    pub(super) fn set_cube_down(&mut self, centre: Vec3) {
        self.sounds.push(Sound::Cube);
        self.cube = self.cube.map(|(_, value)| (centre, value));
        self.cargo = None;
    }

    /// A seat's hand closes on those of its dice that lie there, and holds so many in all.
    pub(super) fn gather_dice(&mut self, seat: Seat, count: usize) {
        let mut dice = in_hand(self.hands[seat.index()].hollow(), count);
        dice.iter_mut()
            .zip(self.dice[seat.index()].lying())
            .for_each(|(held, lying)| *held = *lying);
        self.dice[seat.index()] = DiceAre::Held(dice, 0.0);
    }

    /// Throws dice that land on these numbers. It returns the seconds until they lie still.
    pub(super) fn release_dice(&mut self, seat: Seat, numbers: &[u8]) -> f32 {
        let hollow = self.hands[seat.index()].hollow();
        let velocity = vec3(62.0, -8.0, 0.0) * side(seat);
        self.throws += 1;
        let throw = Throw::new(
            &self.arena(seat),
            hollow.translation.into(),
            velocity,
            numbers,
            self.throws,
        );
        let seconds = throw.seconds();
        self.dice[seat.index()] = DiceAre::Falling(throw, in_hand(hollow, numbers.len()), 0.0);
        seconds
    }

    /// Every die in sight, with its owner.
    pub(super) fn dice_now(&self) -> impl Iterator<Item = (Seat, Die)> {
        Seat::BOTH.into_iter().flat_map(|seat| {
            let dice = self.dice[seat.index()].now(self.hands[seat.index()].hollow());
            dice.into_iter().map(move |die| (seat, die))
        })
    }

    /// Has two dice that lie side by side change places.
    pub fn swap_dice(&mut self) {
        for dice in &mut self.dice {
            if let DiceAre::Lying(dice) = dice
                && let [one, other] = &mut dice[..]
            {
                std::mem::swap(&mut one.centre, &mut other.centre);
            }
        }
        self.sounds.push(Sound::Clack(0.25));
    }

    /// Lets time pass for all but the hands that are `acting`, and says whether anything is moving.
    pub(super) fn advance(&mut self, seconds: f32, acting: [bool; 2]) -> bool {
        let landed = self.flights.extract_if(.., |flight| {
            flight.done += seconds / flight.seconds;
            flight.done >= 1.0
        });
        self.sounds.extend(landed.map(|_| Sound::Checker));
        let checkers: Vec<Vec3> = self.resting().map(|(_, _, spot)| spot).collect();
        self.is_attentive = self.patience.lasts(self.guided.map(|(_, at)| at), seconds);
        let mut moving = self.is_attentive || !self.flights.is_empty();
        for seat in Seat::BOTH {
            moving |= self.dice[seat.index()].advance(seconds, &checkers, &mut self.sounds);
            if !acting[seat.index()] {
                let goal = self.idle_stance(seat);
                let keen = self.pointer_of(seat).is_some();
                moving |= self.hands[seat.index()].approach(goal, seconds, keen);
            }
        }
        moving
    }

    /// Every checker that lies still: its seat, place and spot.
    pub(super) fn resting(&self) -> impl Iterator<Item = (Seat, u8, Vec3)> {
        let places =
            Seat::BOTH.into_iter().flat_map(|seat| (OFF..=BAR).map(move |place| (seat, place)));
        places.flat_map(move |(seat, place)| {
            let flying = self
                .flights
                .iter()
                .filter(|flight| (flight.seat, flight.place) == (seat, place))
                .count();
            let count = self.stacks[seat.index()][usize::from(place)].saturating_sub(flying as u8);
            (0..count).map(move |under| (seat, place, self.layout.spot(seat, place, under)))
        })
    }

    /// The half of the board on a seat's right, where its dice are thrown.
    fn arena(&self, seat: Seat) -> Arena {
        let [one, other] = [vec2(BAR_EDGE, FELT_DEPTH), vec2(FELT_EDGE, -FELT_DEPTH)]
            .map(|corner| corner * -side(seat));
        let obstacles = self
            .resting()
            .filter(|(_, _, spot)| spot.x * one.x > 0.0)
            .map(|(_, _, spot)| (spot, RADIUS, THICKNESS));
        Arena { low: one.min(other), high: one.max(other), obstacles: obstacles.collect() }
    }

    pub(super) fn stance(&self, seat: Seat, grip: Vec3, pose: Pose) -> Stance {
        Stance::reaching(seat == NEAR, &self.camera, grip, pose)
    }

    fn is_holding(&self, seat: Seat) -> bool {
        self.cargo.is_some_and(|(holder, _)| holder == seat)
    }

    /// Where a hand is following the pointer to, unless that has rested and the hand is empty.
    fn pointer_of(&self, seat: Seat) -> Option<Vec2> {
        let (guided, at) = self.guided?;
        (guided == seat && (self.is_attentive || self.is_holding(seat))).then_some(at)
    }

    pub(super) fn idle_stance(&self, seat: Seat) -> Stance {
        let Some(at) = self.pointer_of(seat) else { return Stance::resting(seat == NEAR) };
        let at = at.clamp(vec2(-40.0, -30.0), vec2(40.0, 30.0));
        let width = if self.is_holding(seat) { 2.0 * RADIUS } else { 5.2 };
        self.stance(seat, at.extend(HOVER), Pose::pinch(width))
    }
}
