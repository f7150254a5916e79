//! Writes the tables that the site ships into the folder given as the argument.

use std::{env, error::Error, fs, path::PathBuf};

use sokoscope_core::deadlock::LocalPatterns;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("name a folder")?);
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("patterns.bin"), LocalPatterns::generate())?;
    Ok(())
}
