//! The view as primitives. What seldom changes comes first, and the hands last.

use glam::{Vec2, Vec3};
use sheshbesh_engine::backgammon::{BAR, OFF, Play};
use sheshbesh_play::backgammon::game::Seat;

use super::super::case::{self, Palette};
use super::super::layout::{self, CASE_DEPTH, CASE_EDGE, NEAR, RADIUS, THICKNESS};
use super::dice::DiceAre;
use super::stage::{Cargo, GRIP, Stage};
use crate::dice::SIZE;
use crate::hand::Stance;
use crate::pieces::{self, BEST, CURSOR, LAST_MOVE, MISTAKE, TARGET};
use crate::room::{TABLE_HEIGHT, draw_table};
use crate::scene::{Canvas, Material, Receives};
use crate::settings::Settings;

const NEXT_DIE: Material = Material { in_front: false, ..TARGET };

/// What is pointed out on the board.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    /// The seat whose places these are.
    pub seat: Option<Seat>,
    pub targets: Vec<u8>,
    pub cursor: Option<u8>,
    /// The number that a click on a checker plays.
    pub next_die: Option<u8>,
    pub best: Option<Play>,
    pub mistake: Option<Play>,
    /// Any other play.
    pub rival: Option<Play>,
    pub last: Option<(Seat, Play)>,
    /// Whether the hand is there to be pictured, and so stays solid.
    pub is_posed: bool,
}

pub struct Painter<'a> {
    pub stage: &'a Stage,
    pub marks: &'a Marks,
    /// Whether nothing is being acted out.
    pub is_idle: bool,
}

impl Painter<'_> {
    pub fn draw(&self, canvas: &mut Canvas, settings: &Settings) {
        let palette = Palette::from(settings.colours);
        let is_near_dark = settings.dark_checkers != self.stage.is_flipped;
        let colour = |seat: Seat| palette.checkers[usize::from((seat == NEAR) == is_near_dark)];
        draw_table(canvas);
        case::draw(canvas, &palette, self.stage.layout, self.stage.counted_by);
        for seat in Seat::BOTH {
            case::draw_direction(canvas, self.stage.layout, seat, colour(seat));
        }
        for (seat, place, spot) in self.stage.resting() {
            pieces::draw_checker(canvas, spot, f32::from(place == OFF), colour(seat));
            canvas.resting_shadow(
                spot,
                spot + Vec3::Z * THICKNESS,
                if place == OFF { 1.2 } else { RADIUS },
            );
        }
        self.draw_marks(canvas);
        let stances = self.stances();
        let grip = |seat: Seat| stances[seat.index()].grip - GRIP;
        if let Some((centre, value)) = self.stage.cube {
            let carried = self
                .stage
                .cargo
                .filter(|(_, cargo)| *cargo == Cargo::Cube)
                .map(|(seat, _)| grip(seat));
            case::draw_cube(canvas, carried.unwrap_or(centre), value);
        }
        for (owner, die) in self.stage.dice_now() {
            let pips = if colour(owner) == palette.checkers[0] { 0x1d1714 } else { 0xfff8e8 };
            die.draw(
                canvas,
                Material { gloss: 0.4, ..colour(owner) },
                Material { glow: 0.5, ..Material::matte(pips) },
            );
        }

        let mut in_the_air = |seat, spot: Vec3, upright| {
            pieces::draw_checker(canvas, spot, upright, colour(seat).receiving(Receives::Nothing));
            canvas.airborne_shadow(spot, spot + Vec3::Z * THICKNESS, RADIUS);
        };
        for flight in &self.stage.flights {
            let spot = flight.from.lerp(self.stage.top(flight.seat, flight.place, 0), flight.done);
            let upright = if flight.place == OFF { flight.done } else { 0.0 };
            in_the_air(
                flight.seat,
                spot + Vec3::Z * flight.arc * 4.0 * flight.done * (1.0 - flight.done),
                upright,
            );
        }
        if let Some((seat, Cargo::Checker(upright))) = self.stage.cargo {
            in_the_air(seat, grip(seat), upright);
        }
    }

    fn stances(&self) -> [Stance; 2] {
        self.stage.hands.map(|stance| stance.above(|at| self.floor(at)))
    }

    pub fn draw_hands(&self, canvas: &mut Canvas) {
        let stances = self.stances();
        for (seat, (hand, stance)) in
            Seat::BOTH.into_iter().zip(self.stage.looks.iter().zip(&stances))
        {
            hand.draw(canvas, stance, self.opacity(seat, stance));
        }
    }

    /// While a player is choosing, a hand turns sheer over whatever has to be read.
    fn opacity(&self, seat: Seat, stance: &Stance) -> f32 {
        let stage = self.stage;
        let dice = stage.dice.iter().flat_map(DiceAre::lying).map(|die| die.centre);
        let targets = self.marks.targets.iter().map(|&place| stage.top(seat, place, 1));
        let checkers = stage.resting().map(|(_, _, spot)| spot);
        let is_choosing = self.is_idle && !self.marks.is_posed;
        let needed = dice.chain(targets).chain(checkers).filter(|_| is_choosing);
        stance.opacity_over(needed, &stage.camera)
    }

    /// What a hand has to stay above: the table, the case, and stacks of more than one layer.
    fn floor(&self, at: Vec2) -> f32 {
        let outside = (at.x.abs() - CASE_EDGE).max(at.y.abs() - CASE_DEPTH);
        let ground = layout::floor(at)
            + (TABLE_HEIGHT - layout::floor(at)) * (outside - 0.8).clamp(0.0, 1.0);
        let Some(place) =
            self.stage.layout.place_at(NEAR, at).filter(|place| (1..BAR).contains(place))
        else {
            return ground;
        };
        let stacks = [self.stage.top(NEAR, place, 0), self.stage.top(NEAR.other(), BAR - place, 0)];
        stacks.iter().fold(ground, |floor, top| {
            floor.max(top.z * (3.0 - top.truncate().distance(at) / RADIUS).clamp(0.0, 1.0))
        })
    }

    fn draw_marks(&self, canvas: &mut Canvas) {
        if let Some((seat, play)) = self.marks.last.filter(|_| self.is_idle) {
            for place in 1..=BAR {
                let change = play
                    .steps()
                    .iter()
                    .map(|step| i32::from(step.to == place) - i32::from(step.from == place))
                    .sum::<i32>();
                let count = self.stage.stacks[seat.index()][usize::from(place)];
                for under in count.saturating_sub(change.max(0) as u8)..count {
                    pieces::draw_dot(canvas, self.stage.layout.spot(seat, place, under), LAST_MOVE);
                }
                for under in count..count + (-change).max(0) as u8 {
                    pieces::draw_dot(
                        canvas,
                        self.stage.layout.spot(seat, place, under) - Vec3::Z * 0.6,
                        LAST_MOVE,
                    );
                }
            }
        }
        let mut dice = self.stage.dice.iter().flat_map(DiceAre::lying);
        if let Some(die) = dice.find(|die| Some(die.top().0) == self.marks.next_die) {
            canvas
                .push()
                .translate(die.centre.with_z(0.12))
                .ring(0.8 * SIZE, 0.88 * SIZE, NEXT_DIE)
                .pop();
        }
        let Some(seat) = self.marks.seat else { return };
        // A ring on a blot that would be hit lies on top of it.
        let landing = |place: u8| {
            let on_a_blot = place != OFF
                && self.stage.stacks[seat.other().index()][usize::from(BAR - place)] > 0;
            self.stage.top(seat, place, 1) + Vec3::Z * if on_a_blot { THICKNESS } else { 0.0 }
        };
        self.marks
            .targets
            .iter()
            .for_each(|&place| pieces::draw_ring(canvas, landing(place), 0.36, TARGET));
        if let Some(place) = self.marks.cursor {
            let spot = if self.stage.cargo.is_some() {
                landing(place)
            } else {
                self.stage.top(seat, place, 0) + Vec3::Z * THICKNESS
            };
            pieces::draw_ring(canvas, spot + Vec3::Z * 0.03, 0.5, CURSOR);
        }
        for (play, height, material) in [
            (self.marks.mistake, 1.7, MISTAKE),
            (self.marks.best, 2.1, BEST),
            (self.marks.rival, 2.1, CURSOR),
        ] {
            if let Some(play) = &play {
                self.draw_arrows(canvas, seat, play, height, material);
            }
        }
    }

    fn draw_arrows(
        &self,
        canvas: &mut Canvas,
        seat: Seat,
        play: &Play,
        height: f32,
        material: Material,
    ) {
        let mut counts = self.stage.stacks[seat.index()];
        for step in play.steps() {
            counts[usize::from(step.from)] = counts[usize::from(step.from)].saturating_sub(1);
            let [from, to] = [step.from, step.to]
                .map(|place| self.stage.layout.spot(seat, place, counts[usize::from(place)]));
            counts[usize::from(step.to)] += 1;
            pieces::draw_arrow(canvas, from, to, height + from.z.max(to.z), material);
        }
    }
}
