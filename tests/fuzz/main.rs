//! libFuzzer's way into the reader that the variable `READER` names. `tests/fuzz/run` starts it.

#![no_main]

mod readers;

use std::sync::LazyLock;

static READ: LazyLock<readers::Reader> = LazyLock::new(|| {
    let wanted = std::env::var("READER").unwrap_or_default();
    readers::ALL.iter().find(|(name, _)| *name == wanted).expect("READER must name a reader").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    READ(bytes);
});
