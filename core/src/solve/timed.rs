//! Solving in one call, against the system's clock.

use std::time::{Duration, Instant};

use super::{Counts, Course, Goal, GoalError, Options, Status};
use crate::level::{Level, Moves};

/// The work between two looks at the clock: about a millisecond's.
const SLICE: u64 = 100_000;

/// How a call of [`solve`] ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// Never [`Status::Running`].
    pub status: Status,
    /// The best solution found, replayed. There may be one though a limit stopped its proof.
    pub solution: Option<Moves>,
    /// The goal for which the solution is proved to be the shortest.
    pub optimal: Option<Goal>,
    /// See [`Solver::lower_bound`](super::Solver::lower_bound).
    pub lower_bound: Option<usize>,
    /// The node counts.
    pub counts: Counts,
}

/// Solves `level` on the calling thread, within about `time`, and shortens the solution as
/// [`Options::optimize`] says. It needs the `std` feature.
///
/// The search is one team with all of the memory, whatever `options` say of teams. For progress,
/// pausing or more threads, step a [`Solver`](super::Solver).
///
/// ```
/// use std::time::Duration;
/// use sokoscope_core::solve::{Options, solve};
///
/// let level = "#######\n#@ $ .#\n#######".parse()?;
/// let outcome = solve(&level, &Options::default(), Duration::from_secs(10))?;
/// assert_eq!(outcome.solution.unwrap().to_string(), "rRR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the method, or its heuristic, cannot prove what the goal asks for.
pub fn solve(level: &Level, options: &Options, time: Duration) -> Result<Outcome, GoalError> {
    options.check_goal()?;
    let start = Instant::now();
    let alone = Options {
        teams: 1,
        team: 0,
        ..options.clone()
    };
    let mut course = Course::new(level, &alone, time);
    while course.step(SLICE, start.elapsed()) {}
    let end = course.progress(start.elapsed());
    Ok(Outcome {
        status: end.status,
        solution: end.solution,
        optimal: end.optimal,
        lower_bound: end.lower_bound,
        counts: end.counts,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::{BoxHeuristic, Method};
    use crate::testing::level;

    #[test]
    fn a_goal_is_proved_or_refused() {
        let (level, mut options) = (level("#######|#     #|# $@. #|#######"), Options::default());
        (options.teams, options.team) = (4, 3);
        for &method in Method::ALL {
            for &goal in Goal::ALL {
                (options.method, options.goal) = (method, goal);
                match solve(&level, &options, Duration::MAX) {
                    Ok(outcome) => {
                        assert_eq!(outcome.status, Status::Solved);
                        assert!(goal == Goal::Any || outcome.optimal == Some(goal));
                    }
                    Err(error) => {
                        assert!(!method.serves(goal));
                        assert_eq!(error, GoalError::Method(method, goal));
                    }
                }
            }
        }
        (options.method, options.goal) = (Method::AStar, Goal::Moves);
        options.heuristic = BoxHeuristic::InOrder;
        let error = solve(&level, &options, Duration::MAX).unwrap_err();
        assert_eq!(error, GoalError::Heuristic(BoxHeuristic::InOrder));
    }

    #[test]
    fn only_the_fastest_searches_for_any_solution_are_followed_by_shortening() {
        let rooms =
            "12#|#@4-#4-#|#-$-$-#-$2-#|#2-$5-$-#|#-$3-#4-#|#10-#|3#-8#|#10-#|#4-6.#|#10-#|12#";
        for method in [Method::Auto, Method::Greedy] {
            let [first, short] = [Some(Duration::ZERO), None].map(|optimize| {
                let options = Options {
                    method,
                    optimize,
                    ..Options::default()
                };
                let outcome = solve(&rooms.parse().unwrap(), &options, Duration::MAX).unwrap();
                Goal::PushesMoves.cost(&outcome.solution.unwrap())
            });
            assert!(short <= first);
            assert_eq!(short < first, method == Method::Auto);
        }
    }

    #[test]
    fn the_time_limit_ends_a_search() {
        let yard = "18#|#@15-#|#-7($-)-#|#16-#|#2-7($-)#|#16-#|#16-#|#-14.-#|#16-#|18#";
        let options = Options {
            goal: Goal::Moves,
            ..Options::default()
        };
        let outcome = solve(&yard.parse().unwrap(), &options, Duration::ZERO).unwrap();
        assert_eq!((outcome.status, outcome.optimal), (Status::OutOfTime, None));
    }
}
