//! The cases of an argument that is too long to tell: the best that can be done, and how it ends.

use alloc::{format, string::String, vec::Vec};
use core::cmp::Reverse;

use super::endings::{Ending, blank_case, either, hopeless_cases};
use super::idea::Idea;
use super::survey::{Survey, packed};
use crate::deadlock::Judge;
use crate::deadlock::phrases::{boxes_at, cells, one_or_more};
use crate::deadlock::proof::TripCase;
use crate::deadlock::proof::prover::graph::{Graph, Id};
use crate::geometry::{Push, Square};

/// The most tries. With the idea and the pushes that fail at once, they stay within two minutes.
const MOST_TRIES: usize = 3;

/// A line of play, and where it ends.
struct Try {
    pushes: Vec<Push>,
    end: Id,
}

impl Try {
    /// The line to the visit that `wanted` accepts and that has the most boxes on goals, and the
    /// others nearest to them.
    fn best(graph: &Graph, survey: &Survey, wanted: impl Fn(Id) -> bool) -> Option<Self> {
        let rank = |id: Id| {
            let distances = graph[id]
                .boxes
                .iter()
                .map(|&at| u32::from(graph.distances[at]));
            (Reverse(packed(graph, id)), distances.sum::<u32>())
        };
        let visits = survey
            .nodes()
            .enumerate()
            .skip(1)
            .filter(|&(_, id)| wanted(id));
        let (place, end) = visits.min_by_key(|&(_, id)| rank(id))?;
        Some(Self {
            pushes: survey.way_to(place),
            end,
        })
    }

    /// Its case, which says `claim` and then how the line ends.
    fn case(
        &self,
        graph: &Graph,
        judge: &mut Judge,
        root: Id,
        movers: &[Square],
        claim: String,
    ) -> TripCase {
        let mut case = blank_case(graph, root, movers, &self.pushes, 0);
        let is_loose = |square| !graph.board.is_goal(square);
        let endings = Ending::all(graph, judge, self.end, is_loose).into_iter();
        let ending = endings.max_by_key(|ending| ending.interest(graph));
        let mut loose = graph[self.end].boxes.to_vec();
        loose.retain(|&square| is_loose(square));
        case.at_fault = cells(&graph.board, &loose);
        case.why = claim;
        if let Some(ending) = ending.filter(|ending| ending.interest(graph).1) {
            case.why += &format!(" One push more, and {}.", ending.trouble());
            ending.end(graph, &mut case);
        } else if !loose.is_empty() {
            let (boxes, is) = (
                boxes_at(&case.at_fault),
                one_or_more(&case.at_fault, "is", "are"),
            );
            case.why += &format!(" Here the {boxes} {is} left over.");
        }
        case
    }
}

/// The cases for the root of `survey`.
pub(super) async fn tell(
    graph: &mut Graph,
    judge: &mut Judge,
    survey: &Survey,
    idea: &Idea,
) -> Vec<TripCase> {
    let root = survey.root();
    let mut movers: Vec<Square> = graph[root]
        .edges()
        .iter()
        .map(|edge| edge.push.square)
        .collect();
    movers.dedup();
    let mut cases = Vec::new();
    if let &Idea::Rivals([one, other]) = idea {
        for (goal, rival) in [(one, other), (other, one)] {
            let (name, rival) = (graph.board.cell(goal), graph.board.cell(rival));
            let Some(best) = Try::best(graph, survey, |id| graph[id].has_box(goal)) else {
                continue;
            };
            let claim = format!("While a box is on {name}, no other gets safely to {rival}.");
            let mut case = best.case(graph, judge, root, &movers, claim);
            case.name = format!("Fill {name} first");
            cases.push(case);
        }
    } else {
        let (groups, is_best) = by_first_box(graph, survey, &movers).await;
        for (movers, best) in groups {
            let (most, count) = (packed(graph, best.end), graph[root].boxes.len());
            let claim = match is_best {
                true => format!("The best try gets {most} of the {count} onto goals."),
                false => format!(
                    "This try gets {most} of the {count} onto goals, and search shows that all others fail too."
                ),
            };
            let mut case = best.case(graph, judge, root, &movers, claim);
            case.name = format!("Begin with {}", either(&case.movers, "boxes"));
            cases.push(case);
        }
    }
    let mut hopeless = hopeless_cases(graph, judge, root, &movers, 0);
    hopeless.append(&mut cases);
    hopeless
}

/// The boxes that can be the first to move, grouped by how many can then be packed, each group
/// with its best try. Also whether no try is better.
async fn by_first_box(
    graph: &mut Graph,
    all: &Survey,
    movers: &[Square],
) -> (Vec<(Vec<Square>, Try)>, bool) {
    let as_one = |graph: &Graph| {
        let best = Try::best(graph, all, |_| true);
        (
            Vec::from_iter(best.map(|best| (movers.to_vec(), best))),
            false,
        )
    };
    let mut groups: Vec<(Vec<Square>, Try)> = Vec::new();
    for &square in movers {
        if !all.is_complete {
            return as_one(graph);
        }
        let survey = Survey::of(graph, all.root(), Some(square)).await;
        let Some(best) = Try::best(graph, &survey, |_| true).filter(|_| survey.is_complete) else {
            return as_one(graph);
        };
        let is_alike = |other: &Try| packed(graph, other.end) == packed(graph, best.end);
        match groups.iter_mut().find(|(_, other)| is_alike(other)) {
            Some((boxes, shown)) => {
                boxes.push(square);
                if best.pushes.len() < shown.pushes.len() {
                    *shown = best;
                }
            }
            None => groups.push((Vec::from([square]), best)),
        }
    }
    match groups.len() > MOST_TRIES {
        true => as_one(graph),
        false => (groups, true),
    }
}
