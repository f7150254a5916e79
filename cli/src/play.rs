//! Showing a solution move by move.

use std::{io, thread, time::Duration};

use console::Term;
use sokoscope_core::level::{Level, Moves};

use crate::{stop, terminal};

/// Slow enough to follow.
const FRAME: Duration = Duration::from_millis(150);
/// A long solution is played faster, to fit in this.
const LONGEST_SHOW: Duration = Duration::from_secs(60);

/// On a terminal, draws each position over the last. Elsewhere, prints them all at once.
pub fn animate(level: &Level, moves: &Moves) -> io::Result<()> {
    let screen = Term::stdout();
    let pause = FRAME.min(LONGEST_SHOW / (moves.len() as u32).max(1));
    let mut position = level.start().clone();
    let frame = |made: usize, board: String| format!("\nMove {made} of {}\n{board}", moves.len());
    terminal::print(frame(0, level.xsb(&position)))?;
    for (&step, made) in moves.as_slice().iter().zip(1..) {
        if !stop::may_go_on() {
            break;
        }
        if screen.is_term() {
            thread::sleep(pause);
            let (height, (rows, columns)) = (level.height() + 2, screen.size());
            // The cursor cannot go back over lines that have scrolled away or wrapped.
            if height < rows.into() && level.width() <= columns.into() {
                screen.clear_last_lines(height)?;
            } else {
                screen.clear_screen()?;
            }
        }
        position.apply(step);
        terminal::print(frame(made, level.xsb(&position)))?;
    }
    Ok(())
}
