//! The searches that can be chosen by name.

use super::Goal;

/// How to search. All but `Auto` are the textbook searches over single moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Method {
    /// The fastest searches for the goal.
    #[default]
    Auto,
    /// Breadth-first: the oldest node next. It finds the fewest moves.
    Classic,
    /// The newest node next. Its solutions can be very long.
    DepthFirst,
    /// The node with the least estimate of the moves left next.
    Greedy,
    /// The node with the least sum of moves made and estimate next. It finds the fewest moves if
    /// the heuristic is admissible.
    #[cfg_attr(feature = "serde", serde(rename = "astar"))]
    AStar,
    /// Depth-first in rounds, each with a higher limit on that sum. It finds what A* promises.
    IdaStar,
}

impl Method {
    /// Every method.
    pub const ALL: &'static [Self] = &[
        Self::Auto,
        Self::Classic,
        Self::DepthFirst,
        Self::Greedy,
        Self::AStar,
        Self::IdaStar,
    ];

    /// The name used in options.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Classic => "classic",
            Self::DepthFirst => "depth-first",
            Self::Greedy => "greedy",
            Self::AStar => "astar",
            Self::IdaStar => "ida-star",
        }
    }

    /// Whether this method can prove what `goal` asks for.
    pub const fn serves(self, goal: Goal) -> bool {
        match self {
            Self::Auto => true,
            Self::Classic | Self::AStar | Self::IdaStar => matches!(goal, Goal::Any | Goal::Moves),
            Self::DepthFirst | Self::Greedy => matches!(goal, Goal::Any),
        }
    }

    /// Whether a [`BoxHeuristic`](super::BoxHeuristic) steers this method.
    pub const fn is_informed(self) -> bool {
        matches!(self, Self::Greedy | Self::AStar | Self::IdaStar)
    }
}
