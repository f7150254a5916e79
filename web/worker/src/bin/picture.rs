//! The module that reads pictures, which is fetched when the first one is given.

use sokoscope_worker::jobs::picture::{Memorise, Recognise};
use sokoscope_worker::{Runner, serve};

fn main() {
    serve(vec![Runner::of::<Memorise>(), Runner::of::<Recognise>()]);
}
