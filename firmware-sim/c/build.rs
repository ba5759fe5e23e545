//! Writes `sheshbesh.h` from the source.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut builder =
        cbindgen::Builder::new().with_config(cbindgen::Config::from_file("cbindgen.toml")?);
    for source in ["../src/protocol/questions.rs", "src/lib.rs"] {
        println!("cargo::rerun-if-changed={source}");
        builder = builder.with_src(source);
    }
    println!("cargo::rerun-if-changed=cbindgen.toml");
    builder.generate()?.write_to_file("sheshbesh.h");
    Ok(())
}
