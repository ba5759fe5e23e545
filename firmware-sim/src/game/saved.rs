//! The bytes of a match. `docs/serial-protocol.md` gives them.

use bytemuck::{Pod, Zeroable};
use sheshbesh_engine::backgammon::game::{Phase, Seat, Setup};
use sheshbesh_engine::backgammon::{Dice, Position};
use sheshbesh_engine::internal::format::CRC;

use super::Referee;
use super::state::{phase_and_dice, seat_code};
use crate::Refusal;
use crate::protocol::{Action, DOUBLED, MATCH_BYTES, Match, OPENING, TO_MOVE, Terms};

const VERSION: u8 = 1;
/// The bytes of a position's key.
const KEY: usize = 10;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Saved {
    version: u8,
    phase: u8,
    dice: [u8; 2],
    terms: Terms,
    throws: u32,
    score: [u32; 2],
    position: [u8; KEY],
    on_roll: u8,
    crawford_game: u8,
    doublings: u8,
    /// One more than the doublings allowed, or 0 for any.
    limit: u8,
    owner: u8,
    redoubler: u8,
    /// No checker starts at 0, so zeros fill what is left.
    moved: [[u8; 2]; 4],
    /// The kind of action, or 0; then its seat and its win.
    ending: [u8; 3],
    reserved: u8,
    /// Of all before it.
    checksum: u32,
}

fn checksum(saved: &Saved) -> u32 {
    CRC.checksum(&bytemuck::bytes_of(saved)[..MATCH_BYTES - 4])
}

impl Referee {
    pub(crate) fn open(saved: &Match) -> Result<Self, Refusal> {
        let saved: Saved = bytemuck::pod_read_unaligned(&saved.bytes);
        let is_whole = saved.version == VERSION && saved.checksum == checksum(&saved);
        is_whole.then(|| Self::read_saved(&saved)).flatten().ok_or(Refusal::Match)
    }

    fn read_saved(saved: &Saved) -> Option<Self> {
        let seat = |code: u8| Seat::BOTH.get(usize::from(code)).copied();
        let mut key = [0; 16];
        key[..KEY].copy_from_slice(&saved.position);
        let mut setup = Setup::new(saved.terms.read().ok()?, saved.score, saved.crawford_game == 1);
        setup.rules.cube_limit = saved.limit.checked_sub(1).map(|most| 1 << most.min(31));
        setup.position = Position::from_key(u128::from_le_bytes(key)).ok()?;
        setup.on_roll = seat(saved.on_roll)?;
        setup.cube = 1 << saved.doublings.min(31);
        setup.owner = seat(saved.owner);
        setup.redoubler = seat(saved.redoubler);
        setup.phase = match saved.phase {
            OPENING => Phase::Opening,
            TO_MOVE => Phase::ToMove(Dice::new(saved.dice[0], saved.dice[1]).ok()?),
            DOUBLED => Phase::Doubled,
            // A position that is borne off ends the game by itself.
            _ => Phase::ToRoll,
        };
        let [kind, seat, win] = saved.ending;
        Some(Self {
            situation: setup.checked().ok()?,
            ending: (kind != 0).then_some(Action { kind, seat, win, ..Action::default() }),
            moved: saved.moved.into_iter().take_while(|&[from, _]| from != 0).collect(),
            seed: saved.terms.seed,
            throws: saved.throws,
        })
    }

    pub(super) fn save(&self) -> Match {
        let setup = self.situation.setup();
        let (phase, dice) = phase_and_dice(setup.phase);
        let key = setup.position.key().to_le_bytes();
        let mut saved = Saved {
            version: VERSION,
            phase,
            dice,
            terms: Terms::new(setup.rules, self.seed),
            throws: self.throws,
            score: setup.score,
            position: core::array::from_fn(|byte| key[byte]),
            on_roll: setup.on_roll as u8,
            crawford_game: setup.crawford_game.into(),
            doublings: setup.cube.trailing_zeros() as u8,
            limit: setup.rules.cube_limit.map_or(0, |most| most.trailing_zeros() as u8 + 1),
            owner: seat_code(setup.owner),
            redoubler: seat_code(setup.redoubler),
            moved: core::array::from_fn(|index| self.moved.get(index).copied().unwrap_or_default()),
            ending: self.ending.map_or([0; 3], |ending| [ending.kind, ending.seat, ending.win]),
            reserved: 0,
            checksum: 0,
        };
        saved.checksum = checksum(&saved);
        bytemuck::cast(saved)
    }
}
