//! Cargo would not notice a file that is added to the languages.

fn main() {
    println!("cargo::rerun-if-changed=languages");
}
