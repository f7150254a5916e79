//! A snapshot of a search, and the one way to see several teams as one.

use super::optimizer::Optimizer;
use super::{Counts, Goal, Insight, News, Phase, Status};
use crate::level::{Moves, Position};
use crate::search::Prefer;

/// All that can be read off a solver between two steps.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Progress {
    /// The solver's own, unless the driver has stopped it.
    pub status: Status,
    /// What the solver is busy with.
    pub phase: Phase,
    /// The node counts so far.
    pub counts: Counts,
    /// The units of work so far, of the team that has done the most.
    pub work: u64,
    /// By the driver's clock.
    pub seconds: f64,
    /// The most memory that has been in use.
    pub bytes: usize,
    /// The position being searched.
    pub position: Option<Position>,
    /// The insides of the feature space search.
    pub insight: Insight,
    /// The best so far.
    pub solution: Option<Moves>,
    /// See [`Solver::lower_bound`](super::Solver::lower_bound).
    pub lower_bound: Option<usize>,
    /// The goal for which the solution is proved to be the shortest.
    pub optimal: Option<Goal>,
    /// What a team has for the others, if its driver passes that on with its reports.
    pub news: Option<News>,
}

impl Progress {
    /// The joint progress of the teams on one level. A solution or a proof decides; otherwise the
    /// search is over when every team has stopped, and a limit says more than giving up does.
    pub fn merged(goal: Goal, teams: &[Self]) -> Self {
        use Status::{Exhausted, OutOfMemory, OutOfTime, Running, Solved, Stopped, Unsolvable};
        let status = [Solved, Unsolvable, Running, OutOfTime, OutOfMemory, Stopped]
            .into_iter()
            .find(|&status| teams.iter().any(|team| team.status == status))
            .unwrap_or(Exhausted);
        // Reversed, so that the first team wins a tie.
        let furthest = |team: &&Self| (team.insight.best.is_some(), team.insight.packed);
        let leader = teams.iter().rev().filter(|team| team.status == status);
        let leader = leader.max_by_key(furthest);
        let insight = teams.iter().rev().max_by_key(furthest);
        let solutions = teams.iter().filter_map(|team| team.solution.as_ref());
        let lower_bound = teams.iter().filter_map(|team| team.lower_bound).max();
        Self {
            status,
            phase: leader.map_or_else(Phase::default, |team| team.phase),
            counts: teams.iter().map(|team| team.counts).sum(),
            work: teams.iter().map(|team| team.work).max().unwrap_or(0),
            seconds: teams.iter().map(|team| team.seconds).fold(0.0, f64::max),
            bytes: teams.iter().map(|team| team.bytes).sum(),
            position: leader.and_then(|team| team.position.clone()),
            insight: insight.map(|team| team.insight.clone()).unwrap_or_default(),
            solution: solutions.min_by_key(|moves| goal.cost(moves)).cloned(),
            lower_bound: lower_bound.filter(|_| status != Unsolvable),
            optimal: teams.iter().find_map(|team| team.optimal),
            news: None,
        }
    }

    /// The joint progress of the teams that shorten one solution. It is over when they all are, or
    /// when one has proved that nothing is left to gain.
    pub fn merged_shortening(prefer: Prefer, teams: &[Self]) -> Self {
        let mut all = Self::merged(prefer.goal(), teams);
        if teams.iter().any(|team| team.optimal == Some(prefer.goal())) {
            all.optimal = Some(prefer.goal());
        } else if teams.iter().any(|team| team.status == Status::Running) {
            all.status = Status::Running;
        }
        all
    }

    /// Where `optimizer` stands, `seconds` after its start.
    pub fn of_optimizer(optimizer: &Optimizer, seconds: f64) -> Self {
        let (solution, optimal) = (optimizer.solution(), optimizer.optimal());
        Self {
            status: Status::Solved,
            solution: Some(solution.clone()),
            optimal,
            lower_bound: optimal.map(|goal| goal.cost(solution).0),
            counts: optimizer.counts(),
            seconds,
            ..Self::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::level;

    fn team(status: Status) -> Progress {
        let mut team = Progress {
            status,
            lower_bound: Some(status as usize),
            ..Progress::default()
        };
        team.counts.expanded = 10;
        team
    }

    #[test]
    fn a_decision_outranks_a_limit_which_outranks_giving_up() {
        use Status::*;
        let ranked = [Solved, Running, OutOfTime, OutOfMemory, Exhausted];
        for pair in ranked.windows(2) {
            let all = Progress::merged(Goal::Any, &[team(pair[1]), team(pair[0])]);
            assert_eq!((all.status, all.counts.expanded), (pair[0], 20));
        }
        let all = Progress::merged(Goal::Any, &[team(Running), team(Unsolvable)]);
        assert_eq!((all.status, all.lower_bound), (Unsolvable, None));
    }

    #[test]
    fn shortening_goes_on_until_every_team_is_done_or_one_has_a_full_proof() {
        let merged = |optimal| {
            let done = Progress {
                optimal,
                ..team(Status::Solved)
            };
            Progress::merged_shortening(Prefer::Pushes, &[team(Status::Running), done]).status
        };
        assert_eq!(merged(None), Status::Running);
        assert_eq!(merged(Some(Goal::Pushes)), Status::Running);
        assert_eq!(merged(Some(Goal::PushesMoves)), Status::Solved);
    }

    #[test]
    fn the_shortest_solution_of_any_team_is_kept() {
        let level = level("######|#@ $.#|######");
        let teams = ["rlrR", "rR"].map(|lurd| Progress {
            solution: Some(crate::format::replay(&level, lurd).unwrap().moves),
            ..team(Status::Solved)
        });
        assert_eq!(
            Progress::merged(Goal::Any, &teams).solution,
            teams[1].solution
        );
    }
}
