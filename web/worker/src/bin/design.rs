//! The module that rates, criticises and makes levels, which is fetched once the page has started.

use sokoscope_worker::jobs::design::{Criticising, Hardening, Making, Ranking};
use sokoscope_worker::{Runner, serve};

fn main() {
    serve(vec![
        Runner::of::<Criticising>(),
        Runner::of::<Hardening>(),
        Runner::of::<Making>(),
        Runner::of::<Ranking>(),
    ]);
}
