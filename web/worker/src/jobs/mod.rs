//! One module a job.

pub mod coach;
pub mod judge;
pub mod optimize;
pub mod probe;
pub mod prove;
pub mod solve;
pub mod tiles;
pub mod tutor;

use wasm_bindgen::JsValue;

use crate::link::Line;
use crate::protocol::decode;
use crate::{Job, Link};

/// Runs the job called `name`.
pub(crate) async fn run(name: String, job: JsValue, line: Line) -> Result<(), String> {
    macro_rules! dispatch {
        ($($job:ty,)*) => {$(
            if name == <$job>::NAME {
                return Box::pin(decode::<$job>(job).run(&Link::new(line))).await;
            }
        )*};
    }
    dispatch! {
        coach::Coaching,
        judge::Judging,
        optimize::Optimize,
        probe::Auditing,
        probe::Examining,
        probe::Heating,
        probe::Missing,
        probe::Series,
        probe::Tracing,
        prove::Proving,
        solve::Solve,
        tiles::Tiles,
        tutor::Drill,
        tutor::Tutoring,
    }
    Err(format!("There is no job called {name}."))
}
