//! Questions about any position.

use sheshbesh_firmware::protocol::{JudgedMove, Odds, Question, Verdict};

use crate::engine::Engine;
use crate::fault::{Fault, attempt, given, store};

/// Writes the best plays of the question's dice, best first, and returns how many: at least one,
/// or 0 on failure.
///
/// # Safety
/// `plays` has room for the question's `top` and for one at least.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sheshbesh_plays(
    engine: Option<&mut Engine>,
    question: Option<&Question>,
    plays: *mut JudgedMove,
    fault: Option<&mut Fault>,
) -> usize {
    attempt(fault, || {
        let question = given(question)?;
        given((!plays.is_null()).then_some(()))?;
        let mut count = 0;
        let mut keep = |play| {
            // SAFETY: there are no more than the caller has promised room for.
            unsafe { plays.add(count).write(play) };
            count += 1;
        };
        given(engine)?.consult(question.strength(), |asked| asked.plays(question, &mut keep))?;
        Ok(count)
    })
}

/// Judges the cube for the player on roll. Returns false on failure.
///
/// # Safety
/// `verdict` can be written to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sheshbesh_cube(
    engine: Option<&mut Engine>,
    question: Option<&Question>,
    verdict: *mut Verdict,
    fault: Option<&mut Fault>,
) -> bool {
    attempt(fault, || {
        let question = given(question)?;
        let answer = given(engine)?.consult(question.strength(), |asked| asked.cube(question))?;
        // SAFETY: by the caller's promise.
        unsafe { store(verdict, answer) }
    })
}

/// Gives the chances of the player on roll, before rolling. Returns false on failure.
///
/// # Safety
/// `odds` can be written to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sheshbesh_evaluate(
    engine: Option<&mut Engine>,
    question: Option<&Question>,
    odds: *mut Odds,
    fault: Option<&mut Fault>,
) -> bool {
    attempt(fault, || {
        let question = given(question)?;
        let answer = given(engine)?.consult(question.strength(), |asked| asked.cube(question))?;
        // SAFETY: by the caller's promise.
        unsafe { store(odds, answer.odds) }
    })
}
