//! The `sokoban` binary, driven as a user or a script drives it.

mod run;

mod bench;
mod check;
mod files;
mod lab;
mod optimize;
mod output;
mod pictures;
mod solve;
mod stopping;
mod stream;
mod tiles;

const CORRIDOR: &str = "#######\n#@ $ .#\n#######\n";
/// A solvable level, one without a player, and a dead one.
const MIXED: &str = "5#|#@$.#|5#\n\n5#|#-$.#|5#\n\n5#|#$@.#|5#\n";
