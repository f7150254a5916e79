//! The module that most Web Workers run.

use sokoscope_worker::jobs::{
    coach, homework, judge, optimize, par, picture, probe, prove, review, solve, tutor,
};
use sokoscope_worker::{Runner, serve};

fn main() {
    serve(vec![
        Runner::of::<coach::Coaching>(),
        Runner::of::<homework::Asking>(),
        Runner::of::<homework::Marking>(),
        Runner::of::<judge::Judging>(),
        Runner::of::<optimize::Optimize>(),
        Runner::of::<par::FindPar>(),
        Runner::of::<picture::Settle>(),
        Runner::of::<probe::Auditing>(),
        Runner::of::<probe::Examining>(),
        Runner::of::<probe::Heating>(),
        Runner::of::<probe::Missing>(),
        Runner::of::<probe::Series>(),
        Runner::of::<probe::Tracing>(),
        Runner::of::<prove::Proving>(),
        Runner::of::<prove::Replying>(),
        Runner::of::<review::Reviewing>(),
        Runner::of::<solve::Solve>(),
        Runner::of::<tutor::Drill>(),
        Runner::of::<tutor::Tutoring>(),
    ]);
}
