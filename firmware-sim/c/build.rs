//! Writes `sheshbesh.h` from the source.

const SOURCES: [&str; 4] = [
    "../src/protocol/questions.rs",
    "../src/protocol/strength.rs",
    "../src/protocol/game.rs",
    "src/lib.rs",
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut builder =
        cbindgen::Builder::new().with_config(cbindgen::Config::from_file("cbindgen.toml")?);
    for source in SOURCES {
        println!("cargo::rerun-if-changed={source}");
        builder = builder.with_src(source);
    }
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    builder.generate()?.write_to_file("sheshbesh.h");
    Ok(())
}
