//! Generates the table of local deadlock patterns, for the binary to embed.

use std::{env, error::Error, fs, path::PathBuf};

use sokoscope_core::deadlock::LocalPatterns;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    fs::write(folder.join("patterns.bin"), LocalPatterns::generate())?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
