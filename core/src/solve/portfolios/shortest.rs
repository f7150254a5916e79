//! The portfolio for a shortest solution: a quick one is shortened from above while the proofs
//! rise from below.

use super::proofs::proofs;
use super::{Goal, Options, Portfolio, Row, Setup, Standing, started};
use crate::kit::{budget::Budget, scheduler::ALONE};
use crate::passes::Shortener;
use crate::search::Prefer;
use crate::solve::restarts::FirstSolution;
use crate::solve::rivals::{Rivals, Source};
use crate::work::MS;

/// The proofs run alone for this long, so that an easy level pays for nothing else.
const HEAD_START: u64 = 20 * MS;
/// Their share after that. Once their bound has stopped rising it is often the optimum, and only
/// the solution falls short. They have little until there is one, and in a team that shortens.
const PROVING: u64 = 14;
const PROVING_STALLED: u64 = 5;
const PROVING_ASIDE: u64 = 2;
/// A search whose bound is within this of the best may soon raise it.
const CLOSE_BEHIND: u32 = 2;
const FINDING: u64 = 11;
const SHORTENING: u64 = 3;
/// Rerouting finds the solutions with the fewest pushes, which a proof needs to end. It finds most in
/// its first seconds, and then has the second share.
const REROUTING: [u64; 2] = [6, 2];
const REROUTING_HOPE: u64 = 3000 * MS;
const REROUTING_DELAY: u64 = 100 * MS;
/// Of each source.
const RIVALS: u64 = 2;
/// Rivals wait this long, since a short solution is usually proved by then.
const RIVALS_DELAY: u64 = 800 * MS;
/// Once the proofs are out of memory, the solution gets this much more work.
const GRACE: u64 = 1000 * MS;
/// The proofs leave a quarter of the memory in which to find a solution, but no more than this.
const MOST_SPARED_MEMORY: usize = 128 << 20;

const SHORTEST: &[Row] = &[
    Row {
        share: |it| Some(proving(it)),
        start: |it, _| {
            let limit = it.budget.limit();
            let most = it.budget.share(limit - MOST_SPARED_MEMORY.min(limit / 4));
            proofs(it.options.clone(), &most)
        },
        ..Row::PLAIN
    },
    Row {
        share: |it| (it.shared.incumbent().is_none() && has_time(it)).then_some(FINDING),
        start: |it, shared| {
            started(FirstSolution::new(
                &shared.level,
                it.options_for(Goal::Any),
                &it.part,
            ))
        },
        ..Row::PLAIN
    },
    Row {
        share: |it| (it.options.role().polishes() && has_time(it)).then_some(SHORTENING),
        start: |it, shared| started(Shortener::new(&shared.level, shared.prefer(), 0, &it.part)),
        resumes: true,
        ..Row::PLAIN
    },
    Row {
        share: |it| {
            let share = REROUTING[usize::from(it.member.work > REROUTING_HOPE)];
            for_rivals(it, share, REROUTING_DELAY).filter(|_| it.are_pushes_open())
        },
        start: |it, shared| it.rerouting(shared, Some(Prefer::Pushes)),
        ..Row::PLAIN
    },
    Row {
        share: |it| for_rivals(it, RIVALS, RIVALS_DELAY),
        start: |it, _| started(Rivals::new(Source::Restart, it.options.role(), &it.part)),
        ..Row::PLAIN
    },
    Row {
        share: |it| for_rivals(it, RIVALS, RIVALS_DELAY),
        start: |it, _| started(Rivals::new(Source::Detour, it.options.role(), &it.part)),
        ..Row::PLAIN
    },
];

pub(in crate::solve) fn shortest(options: Options, budget: &Budget) -> Portfolio {
    Portfolio::new(SHORTEST, Setup::new(options, budget, budget.limit() / 2))
}

fn proving(it: &Standing) -> u64 {
    let in_reach = it.member.bound.unwrap_or(0) + CLOSE_BEHIND;
    match it.member.work {
        ..HEAD_START => ALONE,
        _ if it.shared.incumbent().is_none() || !it.options.role().proves() => PROVING_ASIDE,
        _ if Some(in_reach) < it.shared.lower_bound() => PROVING_STALLED,
        _ => PROVING,
    }
}

fn for_rivals(it: &Standing, share: u64, delay: u64) -> Option<u64> {
    let (role, has_solution) = (it.options.role(), it.shared.incumbent().is_some());
    let share = it.after(delay, share * u64::from(has_solution));
    ((role.polishes() || !role.proves()) && has_time(it)).then_some(share)
}

/// Whether the work on the solution goes on. Only the proofs report running out of memory.
fn has_time(it: &Standing) -> bool {
    it.ran_out_at.is_none_or(|at| it.elapsed < at + GRACE) || !it.options.role().proves()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Moves;
    use crate::solve::Status;
    use crate::testing::{Oracle, level, random_level, solve};

    #[test]
    fn any_amount_of_memory_gives_the_optimum_or_honest_bounds() {
        let (mut proved, mut stopped) = (0, 0);
        for seed in 0..300 {
            let level = random_level(seed);
            let options = Options {
                goal: Goal::ALL[1 + seed as usize % 4],
                memory: 1 << (15 + seed % 7),
                ..Options::default()
            };
            let best = Oracle::new(&level).best(options.goal).map(|cost| cost.0);
            let solver = solve(&level, &options);
            let found = solver.solution().map(|moves| options.goal.cost(moves).0);
            match solver.status() {
                Status::Solved | Status::Unsolvable => {
                    assert_eq!(found, best, "{seed}");
                    proved += 1;
                }
                status => {
                    assert_eq!((status, solver.optimal()), (Status::OutOfMemory, None));
                    assert!(best.is_none() || solver.lower_bound() <= best, "{seed}");
                    stopped += 1;
                }
            }
        }
        assert!(proved > 50 && stopped > 20, "{proved} {stopped}");
    }

    #[test]
    fn an_offered_solution_is_proved_or_beaten() {
        let level = level("#######|#     #|#@$  .#|#     #|#######");
        for lurd in ["RRR", "RurrdLulldRRR"] {
            let options = Options {
                goal: Goal::Moves,
                ..Options::default()
            };
            let mut solver = crate::solve::Solver::new(&level, &options);
            assert!(solver.offer(&crate::format::replay(&level, lurd).unwrap().moves));
            while solver.step(1000) == Status::Running {}
            assert_eq!(solver.optimal(), Some(Goal::Moves));
            assert_eq!(solver.solution().map(Moves::len), Some(3));
        }
    }
}
