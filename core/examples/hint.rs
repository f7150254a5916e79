//! What a game tells its player after some moves: a deadlock warning, or the way to the next push.
//! Try `cargo run --features std --example hint l`, and then `U`.

use std::{env, error::Error, time::Duration};

use sokoscope_core::deadlock::{DetectorSet, Judge};
use sokoscope_core::format;
use sokoscope_core::level::Level;
use sokoscope_core::solve::{Goal, Options, solve};

const LEVEL: &str = "\
#######
#     #
# $ . #
# @   #
#######";

fn main() -> Result<(), Box<dyn Error>> {
    let level: Level = LEVEL.parse()?;
    let played = format::replay(&level, &env::args().nth(1).unwrap_or_default())?;
    println!("{}", level.xsb(&played.end));

    if let Some(verdict) = Judge::new(&level, DetectorSet::ALL, None).verdict(&played.end) {
        println!("Dead. {}", verdict.why);
        return Ok(());
    }
    let mut options = Options::default();
    options.goal = Goal::Pushes;
    let rest = level.with_position(&played.end)?;
    let outcome = solve(&rest, &options, Duration::from_secs(1))?;
    let Some(moves) = outcome.solution.map(|moves| moves.to_string()) else {
        println!("No hint: {}", outcome.status.name());
        return Ok(());
    };
    match moves.split_inclusive(char::is_uppercase).next() {
        Some(to_next_push) => println!("Hint: {to_next_push}"),
        None => println!("Solved."),
    }
    Ok(())
}
