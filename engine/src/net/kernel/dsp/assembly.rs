//! The inner loops. Each keeps eight sums in r4 to r11, which leaves a compiler too few registers.
//!
//! Each walks a list of offsets that ends in [`END`]: adding that to an address sets the carry, so
//! no counter is needed.

use core::arch::naked_asm;

pub(super) const END: usize = usize::MAX;

/// Sixteen first-layer sums. Bytes 0 and 2 of a word of weights are added to one word of sums, and
/// bytes 1 and 3 to the next, so the neurons go 0 2 1 3. Every bit is flipped: there is no
/// instruction to subtract bytes, but `!(!sum + weight)` is `sum - weight`.
pub(super) type Tile = [u32; 8];

/// An input pair of a dense layer: the offset of its weights in bytes, and its two activations.
pub(super) type Input = [usize; 2];

/// Adds sixteen weights from each row in the list at r2, in the column at r3.
macro_rules! add_listed_rows {
    () => {
        "   ldr r0, [r2], #4
            adds r12, r3, r0
            bcs 3f
        2:  ldm r12, {{r0, r1, r12, lr}}
            sxtab16 r4, r4, r0
            sxtab16 r5, r5, r0, ror #8
            sxtab16 r6, r6, r1
            sxtab16 r7, r7, r1, ror #8
            sxtab16 r8, r8, r12
            sxtab16 r9, r9, r12, ror #8
            sxtab16 r10, r10, lr
            sxtab16 r11, r11, lr, ror #8
            ldr r0, [r2], #4
            adds r12, r3, r0
            bcc 2b
        3:"
    };
}

macro_rules! flip {
    () => {
        "mvn r4, r4; mvn r5, r5; mvn r6, r6; mvn r7, r7
         mvn r8, r8; mvn r9, r9; mvn r10, r10; mvn r11, r11"
    };
}

/// Raises four neurons to zero, and appends each pair that is left above it to the list at r3. r1 is
/// the offset of the next pair's weights, and r2 the step to the one after.
macro_rules! list_live {
    ($($even:literal $odd:literal),*) => {
        concat!($(
            "pkhbt r0, ", $even, ", ", $odd, ", lsl #16\n", list_live!(@pair),
            "pkhtb r0, ", $odd, ", ", $even, ", asr #16\n", list_live!(@pair),
        )*)
    };
    (@pair) => {
        "   usat16 r0, #15, r0
            cbz r0, 4f
            strd r1, r0, [r3], #8
        4:  add r1, r2
        "
    };
}

/// Takes the rows of one list away from `sums`, and adds those of the next.
///
/// # Safety
/// `offsets` holds two lists that each end in [`END`]. Each other offset from `column` leads to
/// sixteen bytes at a multiple of 4.
#[unsafe(naked)]
pub(super) unsafe extern "C" fn change_tile(
    sums: &mut Tile,
    offsets: *const usize,
    column: *const u32,
) {
    naked_asm!(
        "push {{r0, r4-r11, lr}}",
        "mov r3, r2",
        "mov r2, r1",
        "ldm r0, {{r4-r11}}",
        add_listed_rows!(),
        flip!(),
        add_listed_rows!(),
        flip!(),
        "ldr r0, [sp]",
        "stm r0, {{r4-r11}}",
        "pop {{r0, r4-r11, pc}}",
    )
}

/// The registers that [`find_live`] has no room for. It keeps them on the stack in this order.
#[repr(C)]
pub(super) struct FirstLayer {
    pub(super) kept: *const Tile,
    pub(super) kept_end: *const Tile,
    pub(super) offsets: *const usize,
    pub(super) weights: *const u32,
    /// That of the first pair's weights in the layer above, and the step from pair to pair.
    pub(super) offset: usize,
    pub(super) step: usize,
    pub(super) list: *mut Input,
}

/// Changes a copy of each kept tile as [`change_tile`] does, and lists the pairs of neurons in which
/// one is above zero. Returns the end of that list.
///
/// # Safety
/// There is a tile at least, and the conditions of [`change_tile`] hold for each. The list has room
/// for eight pairs a tile.
#[unsafe(naked)]
pub(super) unsafe extern "C" fn find_live(layer: &FirstLayer) -> *mut Input {
    naked_asm!(
        "   push {{r4-r11, lr}}",
        "   ldm r0, {{r0-r6}}",
        "   push {{r0-r6}}",
        "5: ldm r0!, {{r4-r11}}",
        "   str r0, [sp]",
        add_listed_rows!(),
        flip!(),
        add_listed_rows!(),
        "   adds r3, #16",
        "   str r3, [sp, #12]",
        "   ldrd r1, r2, [sp, #16]",
        "   ldr r3, [sp, #24]",
        list_live!("r4" "r5", "r6" "r7", "r8" "r9", "r10" "r11"),
        "   str r1, [sp, #16]",
        "   str r3, [sp, #24]",
        "   ldm sp, {{r0-r3}}",
        "   cmp r0, r1",
        "   bne 5b",
        "   ldr r0, [sp, #24]",
        "   add sp, #28",
        "   pop {{r4-r11, pc}}",
    )
}

/// Writes eight `biases`, plus the products of each listed pair of inputs and its weights.
///
/// # Safety
/// `inputs` ends in an offset of [`END`]. Each other offset from `column` leads to eight words.
#[unsafe(naked)]
pub(super) unsafe extern "C" fn dot_tile(
    biases: &[i32; 8],
    inputs: *const Input,
    column: *const u32,
    sums: *mut [i32; 8],
) {
    naked_asm!(
        "   push {{r3-r11, lr}}
            ldm r0, {{r4-r11}}
            b 3f
        2:  ldrd r0, r3, [r12], #8
            smlad r4, r0, lr, r4
            smlad r5, r3, lr, r5
            ldrd r0, r3, [r12], #8
            smlad r6, r0, lr, r6
            smlad r7, r3, lr, r7
            ldrd r0, r3, [r12], #8
            smlad r8, r0, lr, r8
            smlad r9, r3, lr, r9
            ldrd r0, r3, [r12]
            smlad r10, r0, lr, r10
            smlad r11, r3, lr, r11
        3:  ldrd r12, lr, [r1], #8
            adds r12, r12, r2
            bcc 2b
            ldr r0, [sp]
            stm r0, {{r4-r11}}
            pop {{r3-r11, pc}}"
    )
}
