//! The engine for C. It allocates nothing and has no state of its own, so separate engines may run
//! in separate threads.

#![no_std]

use core::ffi::{c_char, c_void};
use core::fmt::{Display, Write};

use sheshbesh_firmware::protocol::{JudgedMove, Odds, Question, Verdict};
use sheshbesh_firmware::{Adviser, Memory, Refusal};

/// Bytes of memory that are enough for an engine, at any alignment.
pub const MEMORY: usize = 10_240;
const _: () = assert!(align_of::<Memory>() + size_of::<Memory>() + size_of::<Engine>() <= MEMORY);

/// An engine, inside the memory that it was opened in. It needs no closing.
pub struct Engine(Adviser<'static>);

/// Why a call failed.
#[repr(C)]
pub struct Fault {
    /// 1 for a bad argument, 2 for an impossible position, roll or score, and 4 for bad weights.
    pub code: u8,
    /// The cause in English, ending in a zero.
    pub message: [c_char; 127],
}

fn fail(fault: Option<&mut Fault>, code: u8, cause: &dyn Display) {
    let Some(fault) = fault else { return };
    let mut text = heapless::String::<126>::new();
    _ = write!(text, "{cause}");
    *fault = Fault { code, message: [0; 127] };
    fault.message.iter_mut().zip(text.bytes()).for_each(|(place, byte)| *place = byte as c_char);
}

/// Asks the engine and stores its answer, unless something is null or the question is refused.
fn ask<T>(
    (engine, question, answer): (Option<&mut Engine>, Option<&Question>, *mut T),
    fault: Option<&mut Fault>,
    store: impl FnOnce(&mut Adviser, &Question) -> Result<(), Refusal>,
) -> bool {
    let Some((engine, question)) = engine.zip(question).filter(|_| !answer.is_null()) else {
        fail(fault, 1, &"an argument is null");
        return false;
    };
    store(&mut engine.0, question).map_err(|refusal| fail(fault, refusal.code(), &refusal)).is_ok()
}

/// Checks a .sbw file and makes an engine for it in `memory`. Returns null on failure.
/// Here and below, `fault` may be null.
///
/// # Safety
/// `memory` has `size` bytes and `weights` has `length`. For as long as the engine is used, neither
/// is moved or changed. The weights start at a multiple of 4, and may be in flash.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sheshbesh_open(
    memory: *mut c_void,
    size: usize,
    weights: *const u8,
    length: usize,
    fault: Option<&mut Fault>,
) -> *mut Engine {
    if memory.is_null() || weights.is_null() || size < MEMORY {
        fail(fault, 1, &"an argument is null, or the memory is less than SHESHBESH_MEMORY");
        return core::ptr::null_mut();
    }
    let working = memory.map_addr(|address| address.next_multiple_of(align_of::<Memory>()));
    let place = working.wrapping_byte_add(size_of::<Memory>()).cast::<Engine>();
    // SAFETY: by the caller's promise; and `MEMORY` has room for both parts, aligned.
    let opened = unsafe {
        working.cast::<Memory>().write(Memory::EMPTY);
        Adviser::new(core::slice::from_raw_parts(weights, length), &mut *working.cast())
            .map(|adviser| place.write(Engine(adviser)))
    };
    match opened.map_err(Refusal::from) {
        Ok(()) => place,
        Err(refusal) => {
            fail(fault, refusal.code(), &refusal);
            core::ptr::null_mut()
        }
    }
}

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
    let mut count = 0;
    ask((engine, question, plays), fault, |adviser, question| {
        let best = adviser.plays(question)?;
        count = best.len();
        // SAFETY: there are no more than the caller has promised room for.
        unsafe { plays.copy_from_nonoverlapping(best.as_ptr(), count) };
        Ok(())
    });
    count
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
    ask((engine, question, verdict), fault, |adviser, question| {
        // SAFETY: by the caller's promise.
        adviser.cube(question).map(|answer| unsafe { verdict.write(answer) })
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
    ask((engine, question, odds), fault, |adviser, question| {
        // SAFETY: by the caller's promise.
        adviser.evaluate(question).map(|answer| unsafe { odds.write(answer) })
    })
}

/// cbindgen:ignore
mod runtime {
    unsafe extern "C" {
        safe fn abort() -> !;
    }

    /// No input makes the engine panic, so this is for faults of its own.
    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo) -> ! {
        abort()
    }
}
