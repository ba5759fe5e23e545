//! Where the checkers, the cube, the dice and the hands are at one moment.

use glam::{Quat, Vec2, Vec3, vec2, vec3};
use sheshbesh_engine::backgammon::game::Setup;
use sheshbesh_engine::backgammon::{BAR, OFF, Position, Step};
use sheshbesh_play::backgammon::game::{Phase, Seat, Situation};

use super::super::layout::{
    BAR_EDGE, FELT_DEPTH, FELT_EDGE, Layout, NEAR, RADIUS, THICKNESS, side,
};
use crate::dice::{Arena, Die, SIZE, Throw};
use crate::hand::{HOVER, Hand, Pose, Stance};
use crate::scene::Camera;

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

pub(super) enum DiceAre {
    Away,
    Lying([Die; 2]),
    /// In this seat's hand, having been picked up from there some seconds ago.
    Held(Seat, [Die; 2], f32),
    /// Thrown from there some seconds ago.
    Falling(Throw, [Die; 2], f32),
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
    pub(super) dice: DiceAre,
    /// Whose colours each die has.
    pub(super) dice_of: [Seat; 2],
    pub(super) counted_by: Seat,
    pub(super) flights: Vec<Flight>,
    pub(super) looks: [Hand; 2],
    pub(super) hands: [Stance; 2],
    pub(super) cargo: Option<(Seat, Cargo)>,
    /// The near hand always comes from the viewer's right.
    pub(super) camera: Camera,
    throws: u64,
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
            dice: DiceAre::Away,
            dice_of: Seat::BOTH,
            counted_by: NEAR,
            flights: Vec::new(),
            looks: Hand::pair(),
            hands: [nowhere; 2],
            cargo: None,
            camera: Camera::HOME,
            throws: 0,
        };
        stage.hands = Seat::BOTH.map(|seat| stage.idle_stance(seat));
        stage
    }
}

impl Stage {
    pub(super) fn has_dice_in_the_air(&self) -> bool {
        matches!(self.dice, DiceAre::Held(..) | DiceAre::Falling(..))
    }

    /// Drops whatever is held or on its way, and clears the dice away.
    pub(super) fn clear(&mut self) {
        self.flights.clear();
        self.cargo = None;
        self.dice = DiceAre::Away;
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
        if let (Phase::ToMove(dice), DiceAre::Away) = (terms.phase, &self.dice) {
            self.dice = DiceAre::Lying(
                Throw::placed(&self.arena(on_roll), [dice.high(), dice.low()]).at(0.0),
            );
            self.dice_of = [on_roll; 2];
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
        matches!(&self.dice, DiceAre::Lying(dice) if dice.iter().any(|die| die.centre.truncate().distance(at) < SIZE))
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
        steps
            .iter()
            .filter(|step| step.hits)
            .for_each(|step| self.knock(seat.other(), BAR - step.to));
        let from = self.hands[seat.index()].grip - GRIP;
        self.stacks[seat.index()][usize::from(place)] += 1;
        let seconds = 0.1 + from.distance(self.top(seat, place, 0)) / 150.0;
        self.flights.push(Flight { seat, place, from, arc: 0.0, seconds, done: 0.0 });
        self.cargo = None;
    }

    /// The same for a checker that has made these steps.
    pub fn arrive(&mut self, seat: Seat, steps: &[Step]) {
        self.let_go(seat, steps[steps.len() - 1].to, steps);
    }

    fn knock(&mut self, seat: Seat, point: u8) {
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
        self.stacks[seat.index()][usize::from(place)] += 1;
        self.cargo = None;
    }

    pub(super) fn lift_cube(&mut self, seat: Seat, value: u32) {
        // It is offered where the dice may be lying.
        self.dice = DiceAre::Away;
        self.cube = self.cube.map(|(centre, _)| (centre, value));
        self.cargo = Some((seat, Cargo::Cube));
    }

    pub(super) fn set_cube_down(&mut self, centre: Vec3) {
        self.cube = self.cube.map(|(_, value)| (centre, value));
        self.cargo = None;
    }

    pub(super) fn gather_dice(&mut self, seat: Seat) {
        self.dice = DiceAre::Held(seat, self.dice_now().unwrap_or(self.in_hand(seat)), 0.0);
    }

    /// Throws dice in the colours of these seats, which land on these numbers. It returns the seconds
    /// until they lie still.
    pub(super) fn release_dice(&mut self, seat: Seat, dice: [(Seat, u8); 2]) -> f32 {
        let held = self.in_hand(seat);
        let from = held[0].centre.midpoint(held[1].centre);
        let velocity = vec3(68.0, -14.0, 0.0) * side(seat);
        let numbers = dice.map(|(_, number)| number);
        self.throws += 1;
        let throw = Throw::new(&self.arena(seat), from, velocity, numbers, self.throws);
        let seconds = throw.seconds();
        self.dice = DiceAre::Falling(throw, held, 0.0);
        self.dice_of = dice.map(|(owner, _)| owner);
        seconds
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

    /// Lets time pass for all but the hand that is `acting`, and says whether anything is moving.
    pub(super) fn advance(&mut self, seconds: f32, acting: Option<Seat>) -> bool {
        self.flights.retain_mut(|flight| {
            flight.done += seconds / flight.seconds;
            flight.done < 1.0
        });
        let mut moving = self.move_dice(seconds) || !self.flights.is_empty();
        for seat in Seat::BOTH.into_iter().filter(|&seat| Some(seat) != acting) {
            let goal = self.idle_stance(seat);
            let keen = self.guided.is_some_and(|(guided, _)| guided == seat);
            moving |= self.hands[seat.index()].approach(goal, seconds, keen);
        }
        moving
    }

    fn move_dice(&mut self, seconds: f32) -> bool {
        let checkers: Vec<Vec3> = self.resting().map(|(_, _, spot)| spot).collect();
        match &mut self.dice {
            DiceAre::Away => return false,
            DiceAre::Falling(throw, _, time) if *time + seconds >= throw.seconds() => {
                self.dice = DiceAre::Lying(throw.at(f32::MAX))
            }
            DiceAre::Held(.., time) | DiceAre::Falling(.., time) => *time += seconds,
            DiceAre::Lying(dice) => {
                // A checker that is set down against a die pushes it towards the middle.
                let is_in_the_way = |die: &&mut Die| {
                    die.centre.y != 0.0
                        && checkers.iter().any(|spot| {
                            (*spot - die.centre).truncate().length() < RADIUS + 0.49 * SIZE
                        })
                };
                let slide = |die: &mut Die| {
                    die.centre.y =
                        die.centre.y.signum() * (die.centre.y.abs() - 30.0 * seconds).max(0.0)
                };
                return dice.iter_mut().filter(is_in_the_way).map(slide).count() > 0;
            }
        }
        true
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

    pub(super) fn idle_stance(&self, seat: Seat) -> Stance {
        let holding = self.cargo.is_some_and(|(holder, _)| holder == seat);
        match self.guided {
            Some((guided, at)) if guided == seat => {
                let at = at.clamp(vec2(-40.0, -30.0), vec2(40.0, 30.0));
                self.stance(
                    seat,
                    at.extend(HOVER),
                    Pose::pinch(if holding { 2.0 * RADIUS } else { 5.2 }),
                )
            }
            _ => Stance::resting(seat == NEAR),
        }
    }
}
