//! Solves each level of a file: `cargo run --release --features std --example solve FILE`.

use std::{env, error::Error, fs, time::Duration};

use sokoscope_core::format::Collection;
use sokoscope_core::solve::{Options, solve};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("name a file of levels")?;
    for entry in Collection::from_bytes(&fs::read(path)?)?.entries() {
        let level = match entry.level() {
            Ok(level) => level,
            Err(error) => {
                eprintln!("{error}");
                continue;
            }
        };
        let outcome = solve(&level, &Options::default(), Duration::from_secs(10))?;
        match outcome.solution {
            Some(moves) => println!("{}: {moves}", entry.number()),
            None => println!("{}: {}", entry.number(), outcome.status.name()),
        }
    }
    Ok(())
}
