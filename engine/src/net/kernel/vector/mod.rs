//! What the vector kernels share: one algorithm, in `tiles`, over any kind of [`Vector`].

mod abreast;
mod first_layer;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
pub(super) mod only;
#[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
mod packing;
mod scratch;
mod tiles;
#[cfg(target_arch = "wasm32")]
mod wasm;

#[cfg(target_arch = "aarch64")]
use neon as own;
pub(crate) use scratch::Scratch;
pub(super) use tiles::Tiles;
#[cfg(target_arch = "wasm32")]
use wasm as own;

/// Passes that are made side by side.
pub(crate) const ABREAST: usize = 4;

/// One register, and the few operations that a network needs of it.
///
/// # Safety
/// Every method needs the processor to have the type's instructions, and its pointers to be valid
/// for a whole vector's worth of lanes. None needs alignment.
pub(super) trait Vector: Copy {
    /// 32-bit lanes. There are twice as many 16-bit ones.
    const PAIRS: usize;

    unsafe fn load<T>(from: *const T) -> Self;
    unsafe fn store<T>(self, to: *mut T);
    /// Loads 8-bit weights into 16-bit lanes.
    unsafe fn widen(from: *const i8) -> Self;
    /// Loads one 32-bit value into every lane.
    unsafe fn splat(from: *const [i16; 2]) -> Self;
    unsafe fn zero() -> Self;
    unsafe fn add16(self, other: Self) -> Self;
    unsafe fn sub16(self, other: Self) -> Self;
    /// Turns negative 16-bit lanes to zero.
    unsafe fn relu16(self) -> Self;
    unsafe fn add32(self, other: Self) -> Self;
    unsafe fn shift32(self, bits: u32) -> Self;
    /// Adds to each 32-bit lane the two products of the 16-bit lanes there. `inputs` is a splat.
    unsafe fn add_products(self, inputs: Self, weights: Self) -> Self;
    /// Stores the 32-bit lanes in 16 bits, clipped to between 0 and `HIDDEN_MAX`.
    unsafe fn store_clipped(self, to: *mut i16);
    /// Turns negative 16-bit lanes to zero, and stores the pairs that are left above zero with
    /// their places, counted from `first`. Returns how many there are; what it writes beyond them
    /// is a place of this vector or zero.
    unsafe fn store_live(self, first: usize, activations: *mut [i16; 2], places: *mut u16)
    -> usize;
}
