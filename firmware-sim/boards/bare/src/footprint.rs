//! The size of a firmware that `cortex-m-rt` has started, with its `paint-stack` feature.

use sheshbesh_firmware::protocol::Footprint;

unsafe extern "C" {
    static __sidata: u32;
    static __sdata: u32;
    static __edata: u32;
    static _stack_end: u32;
    static _stack_start: u32;
}

pub fn footprint() -> Footprint {
    let [code_end, data_start, data_end, bottom, top] = [
        &raw const __sidata,
        &raw const __sdata,
        &raw const __edata,
        &raw const _stack_end,
        &raw const _stack_start,
    ]
    .map(|symbol| symbol as u32);
    // SAFETY: it is the stack, which was painted at the start, and the search stops before
    // the part that is in use.
    let is_painted = |&word: &u32| unsafe { (word as *const u32).read_volatile() } == 0xcccc_cccc;
    let untouched = 4 * (bottom..top).step_by(4).take_while(is_painted).count() as u32;
    Footprint {
        code: code_end + data_end - data_start,
        statics: bottom - data_start,
        stack: top - bottom - untouched,
    }
}
