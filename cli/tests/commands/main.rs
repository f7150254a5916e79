//! The `sokoban` binary, driven as a user or a script drives it.

mod run;

mod analyze;
mod batch;
mod bench;
mod check;
mod files;
mod generate;
mod lab;
mod notation;
mod optimize;
mod output;
mod pictures;
mod saving;
mod solve;
mod stopping;
mod stream;
mod tiles;

const CORRIDOR: &str = "#######\n#@ $ .#\n#######\n";
/// An open room in which any solution is found at once, and no proof ever ends.
const YARD: &str = "18#|#@15-#|#-7($-)-#|#16-#|#2-7($-)#|#16-#|#16-#|#-14.-#|#16-#|18#";
/// A solvable level, one without a player, and a dead one.
const MIXED: &str = "5#|#@$.#|5#\n\n5#|#-$.#|5#\n\n5#|#$@.#|5#\n";
