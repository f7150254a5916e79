//! Options that ask for a proof which their search cannot give.

use super::{BoxHeuristic, Goal, Method, Options};

/// Why some [`Options`] cannot meet their goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GoalError {
    /// The method does not [serve](Method::serves) the goal.
    #[error("{} search finds {}, and cannot prove the goal {}", .0.name(), finds(*.0), .1.name())]
    Method(Method, Goal),
    /// The heuristic is not admissible.
    #[error("the heuristic {} can overestimate, so no solution is claimed optimal", .0.name())]
    Heuristic(BoxHeuristic),
}

fn finds(method: Method) -> &'static str {
    match method.serves(Goal::Moves) {
        true => "the fewest moves",
        false => "any solution",
    }
}

impl Options {
    /// A [`Solver`](super::Solver) does not ask this: it proves what its method can.
    #[doc(hidden)]
    pub fn check_goal(&self) -> Result<(), GoalError> {
        let (method, goal, heuristic) = (self.method, self.goal, self.heuristic);
        if !method.serves(goal) {
            Err(GoalError::Method(method, goal))
        } else if goal != Goal::Any && method.is_informed() && !heuristic.is_admissible() {
            Err(GoalError::Heuristic(heuristic))
        } else {
            Ok(())
        }
    }
}
