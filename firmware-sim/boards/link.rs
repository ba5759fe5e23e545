//! Every board's build script. It shows the linker where that board's `memory.x` is.

use std::env::{VarError, var};

fn main() -> Result<(), VarError> {
    println!("cargo::rustc-link-search={}", var("CARGO_MANIFEST_DIR")?);
    // The script of `cortex-m-rt` includes it, and that of `riscv-rt` does not.
    if var("CARGO_CFG_TARGET_ARCH")? == "riscv32" {
        println!("cargo::rustc-link-arg=-Tmemory.x");
    }
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed=memory.x");
    Ok(())
}
