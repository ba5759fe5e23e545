//! A whole match.

use core::ffi::{CStr, c_char};

use sheshbesh_engine::backgammon::game::LONGEST_ID;
use sheshbesh_firmware::Refusal;
use sheshbesh_firmware::protocol::{Action, Match, Review, State, Strength, Terms};

use crate::engine::Engine;
use crate::fault::{Fault, attempt, given, store};

/// The bytes that hold any ID, with its zero.
pub const ID_BYTES: usize = 81;
const _: () = assert!(ID_BYTES > LONGEST_ID);

/// Sets up the first game of a match. Returns false on failure.
///
/// # Safety
/// `game` can be written to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sheshbesh_start(
    game: *mut Match,
    terms: Option<&Terms>,
    fault: Option<&mut Fault>,
) -> bool {
    attempt(fault, || {
        let started = Match::start(given(terms)?)?;
        // SAFETY: by the caller's promise.
        unsafe { store(game, started) }
    })
}

/// Carries an action out. Returns false, and changes nothing, if the rules do not allow it.
#[unsafe(no_mangle)]
pub extern "C" fn sheshbesh_act(
    game: Option<&mut Match>,
    action: Option<&Action>,
    fault: Option<&mut Fault>,
) -> bool {
    attempt(fault, || {
        given(game)?.act(given(action)?)?;
        Ok(true)
    })
}

/// Gives all that there is to see of a match. Returns false on failure.
///
/// # Safety
/// `state` can be written to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sheshbesh_look(
    game: Option<&Match>,
    state: *mut State,
    fault: Option<&mut Fault>,
) -> bool {
    attempt(fault, || {
        let seen = given(game)?.look()?;
        // SAFETY: by the caller's promise.
        unsafe { store(state, seen) }
    })
}

/// Returns how many legal plays the roll has: at least one, or 0 on failure. Writes those from the
/// `first` on, counted from 0, for which there is `room`. A roll that cannot be played has one play,
/// without steps.
///
/// # Safety
/// `plays` has that room. It may be null if `room` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sheshbesh_legal_plays(
    game: Option<&Match>,
    first: usize,
    plays: *mut Action,
    room: usize,
    fault: Option<&mut Fault>,
) -> usize {
    attempt(fault, || {
        let mut count = 0usize;
        let mut stored = Ok(true);
        given(game)?.for_each_play(&mut |play| {
            if let Some(place) =
                count.checked_sub(first).filter(|&place| place < room && stored.is_ok())
            {
                // SAFETY: by the caller's promise.
                stored = unsafe { store(plays.wrapping_add(place), play) };
            }
            count += 1;
        })?;
        stored.and(Ok(count))
    })
}

/// Gives the places to which a checker can move `from` a place, with one die or several: bit n stands
/// for place n. Returns false on failure.
///
/// # Safety
/// `targets` can be written to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sheshbesh_targets(
    game: Option<&Match>,
    from: u8,
    targets: *mut u32,
    fault: Option<&mut Fault>,
) -> bool {
    attempt(fault, || {
        let places = given(game)?.targets(from)?;
        // SAFETY: by the caller's promise.
        unsafe { store(targets, places) }
    })
}

/// Sets up a match that goes on from a Position ID, a GNUbg ID or an XGID. The seed fixes its dice. A
/// bare Position ID has seat 1 on roll. Returns false on failure.
///
/// # Safety
/// `id` ends in a zero, and `game` can be written to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sheshbesh_read_id(
    game: *mut Match,
    id: *const c_char,
    seed: u32,
    fault: Option<&mut Fault>,
) -> bool {
    attempt(fault, || {
        given((!id.is_null()).then_some(()))?;
        // SAFETY: by the caller's promise.
        let id = unsafe { CStr::from_ptr(id) }.to_str().or(Err(Refusal::Unreadable))?;
        let read = Match::read_id(id, seed)?;
        // SAFETY: by the caller's promise.
        unsafe { store(game, read) }
    })
}

/// Writes a match's ID of some kind, with a zero at its end. Returns false on failure.
/// An ID is no saved match. It drops the variant, the checkers moved in this turn, the opening throw,
/// and a pass or resignation.
///
/// # Safety
/// `id` has room for `SHESHBESH_ID_BYTES`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sheshbesh_write_id(
    game: Option<&Match>,
    kind: u8,
    id: *mut c_char,
    fault: Option<&mut Fault>,
) -> bool {
    attempt(fault, || {
        let text = given(game)?.write_id(kind)?;
        let mut bytes = [0; ID_BYTES];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        // SAFETY: by the caller's promise.
        unsafe { store(id.cast(), bytes) }
    })
}

/// Gives what the engine would do next, for whichever seat is to act. That may be to roll, or to go on
/// to the next game; it accepts every beaver. The match is not changed. Returns false on failure.
///
/// # Safety
/// `action` can be written to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sheshbesh_decide(
    engine: Option<&mut Engine>,
    game: Option<&Match>,
    strength: Option<&Strength>,
    action: *mut Action,
    fault: Option<&mut Fault>,
) -> bool {
    attempt(fault, || {
        let game = given(game)?;
        let answer = given(engine)?.consult(*given(strength)?, |asked| asked.decide(game))?;
        // SAFETY: by the caller's promise.
        unsafe { store(action, answer) }
    })
}

/// Judges an action that has yet to be carried out, as a tutor does. A play without steps stands for
/// the checkers that have been moved, and a roll for not doubling. A level makes no mistakes here. A play
/// takes two searches at each ply, and the limit of work is for each. Returns false on failure.
///
/// # Safety
/// `review` can be written to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sheshbesh_review(
    engine: Option<&mut Engine>,
    game: Option<&Match>,
    strength: Option<&Strength>,
    action: Option<&Action>,
    review: *mut Review,
    fault: Option<&mut Fault>,
) -> bool {
    attempt(fault, || {
        let game = given(game)?;
        let action = given(action)?;
        let answer =
            given(engine)?.consult(*given(strength)?, |asked| asked.review(game, action))?;
        // SAFETY: by the caller's promise.
        unsafe { store(review, answer) }
    })
}

/// Gives whether a resignation pays as much as playing on would. Returns false on failure.
///
/// # Safety
/// `accepts` can be written to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sheshbesh_accepts(
    engine: Option<&mut Engine>,
    game: Option<&Match>,
    strength: Option<&Strength>,
    resignation: Option<&Action>,
    accepts: *mut bool,
    fault: Option<&mut Fault>,
) -> bool {
    attempt(fault, || {
        let game = given(game)?;
        let resignation = given(resignation)?;
        let answer =
            given(engine)?.consult(*given(strength)?, |asked| asked.accepts(game, resignation))?;
        // SAFETY: by the caller's promise.
        unsafe { store(accepts, answer) }
    })
}
