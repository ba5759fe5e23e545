//! The dummy's playouts, many side by side.
//!
//! This is the twin of `Position::after_dummy`, written without branches so that the compiler gives
//! each game one lane of a vector. Both sides use the same bit for a point, and take turns in step:
//! White moves from its bar at bit 25 downwards, and Black from bit 0 upwards.

use pulp::{Arch, Simd, WithSimd};
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;
use sheshbesh_engine::backgammon::{BAR, Chances, Dice, Ending, OFF, Position, Side, Win};

use crate::backgammon::brain::{OUTPUTS, floats};

const LANES: usize = 32;
const POINTS: u32 = 0x01ff_fffe;

/// For each position, how many of `playouts` games gave the player on roll each result.
pub(super) fn play_out(
    positions: &[Position],
    playouts: u32,
    rng: &mut Xoshiro256PlusPlus,
) -> Vec<[f32; OUTPUTS]> {
    let mut table = Table {
        sides: [[[0; LANES]; 6]; 2],
        games: [None; LANES],
        starts: positions
            .iter()
            .map(|position| [0, 1].map(|mover| pack(position, mover)))
            .collect(),
        begun: 0,
        playouts: playouts as usize,
        counts: vec![[0.0; OUTPUTS]; positions.len()],
    };
    (0..LANES).for_each(|lane| table.begin(lane, 0));
    while table.games.iter().any(Option::is_some) {
        table.turn::<0>(rng);
        table.turn::<1>(rng);
    }
    table.counts
}

/// One side: bits 0 to 3 of each point's count, the checkers on the bar, and whether any is off.
type Checkers = [u32; 6];
const ON_BAR: usize = 4;

fn bit_of(colour: usize, point: u8) -> u8 {
    if colour == 0 { point } else { BAR - point }
}

/// Both colours' checkers, when the one on roll is `mover`.
fn pack(position: &Position, mover: usize) -> [Checkers; 2] {
    [0, 1].map(|colour| {
        let side: &Side = if colour == mover { position.on_roll() } else { position.waiting() };
        let plane = |plane: u8| {
            (1..BAR)
                .map(|point| u32::from(side.on(point) >> plane & 1) << bit_of(colour, point))
                .sum()
        };
        [plane(0), plane(1), plane(2), plane(3), side.on(BAR).into(), u32::from(side.on(OFF) > 0)]
    })
}

fn unpack(sides: [Checkers; 2], mover: usize) -> Position {
    let [on_roll, waiting] = [mover, 1 - mover].map(|colour| {
        let count = |point| {
            (0..4).map(|plane| (sides[colour][plane] >> bit_of(colour, point) & 1) << plane).sum()
        };
        std::array::from_fn(
            |place| if place == 25 { sides[colour][ON_BAR] } else { count(place as u8) } as u8,
        )
    });
    Position::new(on_roll, waiting).expect("the dummy keeps the rules")
}

type Sides = [[[u32; LANES]; 6]; 2];

struct Table {
    sides: Sides,
    /// For each lane, the position that its game began from, and the colour then on roll.
    games: [Option<(usize, usize)>; LANES],
    starts: Vec<[[Checkers; 2]; 2]>,
    begun: usize,
    playouts: usize,
    counts: Vec<[f32; OUTPUTS]>,
}

fn lane_of(sides: &Sides, lane: usize) -> [Checkers; 2] {
    sides.each_ref().map(|side| side.each_ref().map(|word| word[lane]))
}

impl Table {
    fn set(&mut self, lane: usize, sides: [Checkers; 2]) {
        let words = self.sides.as_flattened_mut().iter_mut().zip(sides.as_flattened());
        words.for_each(|(lanes, &word)| lanes[lane] = word);
    }

    fn begin(&mut self, lane: usize, mover: usize) {
        let start = self.begun / self.playouts;
        self.games[lane] = (start < self.starts.len()).then_some((start, mover));
        if let Some(sides) = self.starts.get(start) {
            self.set(lane, sides[mover]);
            self.begun += 1;
        }
    }

    fn turn<const MOVER: usize>(&mut self, rng: &mut Xoshiro256PlusPlus) {
        let before = self.sides;
        let mut draws = [0; LANES];
        rng.fill(&mut draws);
        let mut doubtful = Arch::new().dispatch(Turn::<MOVER>(&mut self.sides, &draws));
        while doubtful != 0 {
            let lane = doubtful.trailing_zeros() as usize;
            doubtful &= doubtful - 1;
            let Some((start, starter)) = self.games[lane] else { continue };
            if lane_of(&self.sides, lane)[MOVER][..=ON_BAR] != [0; 5] {
                let [high, low] = faces(draws[lane]).map(|face| face as u8);
                let dice = Dice::new(high, low).expect("they are from 1 to 6");
                let after = unpack(lane_of(&before, lane), MOVER).after_dummy(dice);
                self.set(lane, pack(&after, 1 - MOVER));
            }
            let sides = lane_of(&self.sides, lane);
            if sides[MOVER][..=ON_BAR] == [0; 5] {
                let win = win_over::<MOVER>(sides[1 - MOVER]);
                let ending = if starter == MOVER { Ending::Won(win) } else { Ending::Lost(win) };
                let counts = self.counts[start].iter_mut().zip(floats(Chances::from(ending)));
                counts.for_each(|(count, result)| *count += result);
                self.begin(lane, 1 - MOVER);
            }
        }
    }
}

fn win_over<const WINNER: usize>([a, b, c, d, on_bar, has_borne_off]: Checkers) -> Win {
    match (has_borne_off, on_bar | (a | b | c | d) & home::<WINNER>()) {
        (0, 0) => Win::Gammon,
        (0, _) => Win::Backgammon,
        _ => Win::Single,
    }
}

/// The higher die and the lower, from 24 random bits. The bias is two parts in a million.
#[inline(always)]
fn faces(draw: u32) -> [u32; 2] {
    let first = (draw >> 8) * 6;
    let second = ((first & 0xff_ffff) * 6) >> 24;
    let first = first >> 24;
    [first.max(second) + 1, first.min(second) + 1]
}

/// Plays a roll in every lane. It gives a bit for each lane whose game is over, or in which a die
/// was left over that another way of playing might have used.
struct Turn<'a, const MOVER: usize>(&'a mut Sides, &'a [u32; LANES]);

impl<const MOVER: usize> WithSimd for Turn<'_, MOVER> {
    type Output = u32;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> u32 {
        let Self(sides, draws) = self;
        let mut doubtful = 0;
        for (lane, &draw) in draws.iter().enumerate() {
            let [a, b, c, d, on_bar, has_borne_off] =
                sides[MOVER].each_ref().map(|word| word[lane]);
            let made =
                sides[1 - MOVER][1][lane] | sides[1 - MOVER][2][lane] | sides[1 - MOVER][3][lane];
            let blots = sides[1 - MOVER][0][lane] & !made;
            let open = POINTS & !made;
            let mut play =
                Play::<MOVER> { planes: [a, b, c, d], on_bar, has_borne_off, open, blots, hits: 0 };
            let [high, low] = faces(draw);
            let first = play.die(high, true);
            let second = play.die(low, true);
            let third = play.die(high, (high == low) | (!first & second));
            play.die(high, high == low);

            let [a, b, c, d] = play.planes;
            for (word, value) in
                [a, b, c, d, play.on_bar, play.has_borne_off].into_iter().enumerate()
            {
                sides[MOVER][word][lane] = value;
            }
            sides[1 - MOVER][0][lane] ^= blots ^ play.blots;
            sides[1 - MOVER][ON_BAR][lane] += play.hits;
            let is_half_played = (first != second) & !third & (high != low) & (on_bar < 2);
            doubtful |= u32::from(is_half_played | (a | b | c | d | play.on_bar == 0)) << lane;
        }
        doubtful
    }
}

struct Play<const MOVER: usize> {
    planes: [u32; 4],
    on_bar: u32,
    has_borne_off: u32,
    open: u32,
    blots: u32,
    hits: u32,
}

const fn home<const MOVER: usize>() -> u32 {
    if MOVER == 0 { 0x7e } else { 0x3f << 19 }
}

#[inline(always)]
fn either(choice: bool, yes: u32, no: u32) -> u32 {
    std::hint::select_unpredictable(choice, yes, no)
}

impl<const MOVER: usize> Play<MOVER> {
    /// The places from which `die` leads to `places`.
    #[inline(always)]
    fn behind(places: u32, die: u32) -> u32 {
        if MOVER == 0 { places << die } else { places >> die }
    }

    #[inline(always)]
    fn rearmost(places: u32) -> u32 {
        if MOVER == 1 {
            return places & places.wrapping_neg();
        }
        let below = [1, 2, 4, 8, 16].iter().fold(places, |smear, by| smear | smear >> by);
        below ^ below >> 1
    }

    /// Plays a die if it is `wanted` and can be played, and says whether it was.
    #[inline(always)]
    fn die(&mut self, die: u32, wanted: bool) -> bool {
        let (off, bar) = if MOVER == 0 { (1, 1 << BAR) } else { (1 << BAR, 1) };
        let narrow = |places: u32, to: u32| either(places & to == 0, places, places & to);
        let occupied = self.planes[0] | self.planes[1] | self.planes[2] | self.planes[3];
        let movable = either(self.on_bar == 0, occupied, bar);
        let steps = narrow(movable & Self::behind(self.open, die), !home::<MOVER>());
        let steps = narrow(steps, Self::behind(occupied | self.blots, die));
        let is_all_lower = occupied & Self::behind(POINTS, die) == 0;
        let leaving = narrow(
            either(is_all_lower, occupied, 0) | occupied & Self::behind(off, die),
            Self::behind(off, die),
        );
        let bears_off = (movable & !home::<MOVER>() == 0) & (leaving != 0);
        let from = Self::rearmost(either(wanted, either(bears_off, leaving, steps), 0));
        let to = POINTS & if MOVER == 0 { from >> die } else { from << die };

        let mut borrow = from & POINTS;
        let mut carry = to;
        for plane in &mut self.planes {
            *plane ^= borrow | carry;
            borrow &= *plane;
            carry &= !*plane;
        }
        self.on_bar -= u32::from(from == bar);
        self.has_borne_off |= u32::from(bears_off & wanted);
        self.hits += u32::from(self.blots & to != 0);
        self.blots &= !to;
        from != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backgammon::train::odd_start;
    use crate::random::stream;

    fn stack_on<const PLACES: usize>(point: usize, height: u8) -> [u8; PLACES] {
        std::array::from_fn(|place| if place == point { height } else { 0 })
    }

    /// Each ply's roll is lane 0's, as it is for a single playout.
    fn plain_playout(mut position: Position, rng: &mut Xoshiro256PlusPlus) -> [f32; OUTPUTS] {
        for ply in 0.. {
            if let Some(chances) = position.ending().map(Chances::from) {
                return floats(if ply % 2 == 1 { chances.turned() } else { chances });
            }
            let mut draws = [0u32; LANES];
            rng.fill(&mut draws);
            let [high, low] = faces(draws[0]).map(|face| face as u8);
            position = position.after_dummy(Dice::new(high, low).unwrap());
        }
        unreachable!()
    }

    #[test]
    fn a_playout_ends_as_the_plain_dummy_ends_it() {
        // Games between dummies hardly ever end in a backgammon unless they start near one.
        let rout = Position::new(stack_on(1, 4), stack_on(22, 15)).unwrap();
        let starts = (0..3000).map(|seed| odd_start(&mut stream(0, seed)));
        let mut backgammons = 0.0;
        for (seed, position) in (0..).zip(starts.chain([rout; 10])) {
            let result = play_out(&[position], 1, &mut stream(1, seed))[0];
            assert_eq!(result, plain_playout(position, &mut stream(1, seed)), "{position}");
            backgammons += result[2] + result[4];
        }
        assert!(backgammons > 0.0);
    }

    #[test]
    fn every_position_gets_its_own_playouts() {
        let [won, lost] = [(1, 6), (25, 1)]
            .map(|(own, other)| Position::new(stack_on(own, 1), stack_on(other, 1)).unwrap());
        let coin = Position::new(stack_on(6, 1), stack_on(1, 1)).unwrap();
        let counts = play_out(&[won, lost, coin, won], 4001, &mut stream(1, 1));
        assert_eq!([counts[0][0], counts[3][0]], [4001.0; 2]);
        // 27 of the 36 rolls bear a checker off the six-point.
        assert!(counts[1][0] < 400.0 && (counts[2][0] / 4001.0 - 0.75).abs() < 0.025, "{counts:?}");
    }
}
