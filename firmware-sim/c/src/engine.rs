//! An engine, inside memory that is the caller's.

use core::ffi::c_void;

use sheshbesh_engine::net::WeightsError;
use sheshbesh_firmware::protocol::Strength;
use sheshbesh_firmware::{Adviser, Consultation, Memory, Refusal, WideMemory};

use crate::fault::{Failure, Fault, attempt, given};

/// Bytes of memory that are enough for an engine, at any alignment, if its network's first layer
/// has up to 256 neurons. On a chip they are enough for any network.
pub const MEMORY: usize = 10_240;
/// Bytes that are enough for any network, anywhere.
pub const MOST_MEMORY: usize = 40_960;
const _: () = assert!(needed::<Memory>() <= MEMORY && needed::<WideMemory>() <= MOST_MEMORY);
#[cfg(any(target_arch = "arm", target_arch = "riscv32"))]
const _: () = assert!(needed::<WideMemory>() <= MEMORY);

/// Says whether a search should stop. It is given the `context` that came with it.
pub type ShouldStop = Option<unsafe extern "C" fn(context: *mut c_void) -> bool>;

/// An engine, inside the memory that it was opened in. It needs no closing.
pub struct Engine {
    adviser: Adviser<'static>,
    should_stop: ShouldStop,
    context: *mut c_void,
}

impl Engine {
    pub fn consult<T>(
        &mut self,
        strength: Strength,
        ask: impl FnOnce(Consultation) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        // SAFETY: by the promise to `sheshbesh_stop_when`.
        let mut should_stop = || self.should_stop.is_some_and(|ask| unsafe { ask(self.context) });
        ask(self.adviser.at(strength, &mut should_stop))
    }
}

/// The bytes for working memory of type `M` and an engine after it, at any alignment.
const fn needed<M>() -> usize {
    align_of::<M>() + size_of::<M>() + size_of::<Engine>()
}

/// # Safety
/// `memory` has the bytes that are [`needed`], for ever; and zeros are an empty `M`.
unsafe fn open_in<M: 'static>(
    memory: *mut c_void,
    open: impl FnOnce(&'static mut M) -> Result<Adviser<'static>, WeightsError>,
) -> Result<*mut Engine, WeightsError> {
    let working = memory.map_addr(|address| address.next_multiple_of(align_of::<M>())).cast::<M>();
    // SAFETY: by the caller's promise.
    unsafe {
        working.write_bytes(0, 1);
        let adviser = open(&mut *working)?;
        let engine = working.add(1).cast::<Engine>();
        engine.write(Engine { adviser, should_stop: None, context: core::ptr::null_mut() });
        Ok(engine)
    }
}

/// Checks a .sbw file and makes an engine for it in `memory`. Returns null on failure.
/// In every call, `fault` may be null.
///
/// # Safety
/// `memory` has `size` bytes and `weights` has `length`, which is that of the file exactly. For as long as the engine is used, neither
/// is moved or changed. The weights start at a multiple of 4, and may be in flash.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sheshbesh_open(
    memory: *mut c_void,
    size: usize,
    weights: *const u8,
    length: usize,
    fault: Option<&mut Fault>,
) -> *mut Engine {
    attempt(fault, || {
        if memory.is_null() || weights.is_null() || size < MEMORY {
            let cause = "an argument is null, or the memory is less than SHESHBESH_MEMORY";
            return Err(Failure::Argument(cause));
        }
        // SAFETY: by the caller's promise, and the size of each kind of memory is checked first.
        let opened = unsafe {
            let weights = core::slice::from_raw_parts(weights, length);
            match open_in(memory, |memory| Adviser::new(weights, memory)) {
                Err(WeightsError::TooWide { .. }) if size < needed::<WideMemory>() => {
                    return Err(Failure::Argument("so wide a network needs SHESHBESH_MOST_MEMORY"));
                }
                Err(WeightsError::TooWide { .. }) => {
                    open_in(memory, |memory| Adviser::wide(weights, memory))
                }
                opened => opened,
            }
        };
        Ok(opened.map_err(Refusal::from)?)
    })
}

/// Gives every later search a deadline, or a way to be cancelled. `should_stop` is asked at least once
/// in 21 rolls of lookahead. Once it says yes, the search gives the best answer that it has, which is
/// the 0-ply one at least. With null, searches run to their end again. Returns false on failure.
///
/// # Safety
/// `should_stop` can be called with `context` during any search, and does not use this engine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sheshbesh_stop_when(
    engine: Option<&mut Engine>,
    should_stop: ShouldStop,
    context: *mut c_void,
    fault: Option<&mut Fault>,
) -> bool {
    attempt(fault, || {
        let engine = given(engine)?;
        engine.should_stop = should_stop;
        engine.context = context;
        Ok(true)
    })
}
