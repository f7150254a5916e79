//! The module for sliding tiles, which is fetched when the Tiles page first needs it.

use sokoscope_worker::jobs::tiles::Tiles;
use sokoscope_worker::{Runner, serve};

fn main() {
    serve(vec![Runner::of::<Tiles>()]);
}
