//! The module that reads pictures and unknown symbols, which is fetched when the first one is given.

use sokoscope_worker::jobs::picture::{Memorise, Recognise};
use sokoscope_worker::jobs::symbols::{Propose, Transcribe};
use sokoscope_worker::{Runner, serve};

fn main() {
    serve(vec![
        Runner::of::<Memorise>(),
        Runner::of::<Propose>(),
        Runner::of::<Recognise>(),
        Runner::of::<Transcribe>(),
    ]);
}
