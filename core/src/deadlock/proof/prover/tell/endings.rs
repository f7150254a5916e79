//! The pushes that a rule refutes, with which the cases end.

use alloc::{format, string::String, string::ToString, vec::Vec};

use crate::deadlock::phrases::{boxes_at, cells, one_or_more};
use crate::deadlock::proof::prover::graph::{Graph, Id};
use crate::deadlock::proof::{self, TripCase};
use crate::deadlock::{Detector, Judge, Verdict};
use crate::geometry::{Push, Square};
use crate::level::Cell;

/// With more boxes that have no safe push, they are one case.
const MOST_HOPELESS: usize = 3;
/// The most boxes that the name of a case lists.
const MOST_NAMED: usize = 4;

/// A push, and how it gets a box stuck.
pub(super) struct Ending {
    pub(super) push: Push,
    pub(super) verdict: Verdict,
}

impl Ending {
    /// The pushes of the boxes that `moves` accepts which a rule refutes.
    pub(super) fn all(
        graph: &Graph,
        judge: &mut Judge,
        id: Id,
        moves: impl Fn(Square) -> bool,
    ) -> Vec<Self> {
        let position = graph.position(id);
        let pushes = graph
            .pushes(id)
            .into_iter()
            .filter(|push| moves(push.square));
        let ending = |push| {
            let verdict = judge.verdict(&shown(graph, push).after(&position))?;
            Some(Self { push, verdict })
        };
        pushes.filter_map(ending).collect()
    }

    /// How much it teaches: anyone sees a corner, and a push towards a goal is the one to be tried.
    pub(super) fn interest(&self, graph: &Graph) -> (bool, bool, Detector) {
        let Push { square, direction } = self.push;
        let is_nearer =
            graph.distances[graph.board.next(square, direction)] < graph.distances[square];
        (
            self.verdict.kind > Detector::DeadSquare,
            is_nearer,
            self.verdict.kind,
        )
    }

    /// "the box at C5 is stuck in a corner", for the position after the push.
    pub(super) fn trouble(&self) -> String {
        let Verdict {
            kind,
            boxes: guilty,
            goals,
            ..
        } = &self.verdict;
        let (boxes, is) = (boxes_at(guilty), one_or_more(guilty, "is", "are"));
        match kind {
            Detector::Corner => format!("the {boxes} is stuck in a corner"),
            Detector::Freeze => format!("the {boxes} {is} frozen"),
            Detector::Diagonal => format!("the {boxes} close a diagonal for good"),
            _ if guilty.len() == 1 => format!("the {boxes} can reach no goal"),
            _ if goals.is_empty() => format!("one of the {boxes} can reach no goal"),
            _ => format!("the {boxes} are left with a goal too few"),
        }
    }

    /// Makes it the last push of the example.
    pub(super) fn end(self, graph: &Graph, case: &mut TripCase) {
        case.pushes.push(shown(graph, self.push));
        case.at_fault = self.verdict.boxes;
    }
}

pub(super) fn shown(graph: &Graph, push: Push) -> proof::Push {
    proof::Push {
        from: graph.board.cell(push.square),
        direction: push.direction,
    }
}

/// "C4", "C4, D4 or E5", or "any of 5 boxes".
pub(super) fn either(cells: &[Cell], things: &str) -> String {
    let names: Vec<String> = cells.iter().map(Cell::to_string).collect();
    match names.split_last() {
        _ if names.len() > MOST_NAMED => format!("any of {} {things}", names.len()),
        Some((last, rest @ [_, ..])) => format!("{} or {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// A case about `movers` that begins at `id` with `pushes`, and has no words yet.
pub(super) fn blank_case(
    graph: &Graph,
    id: Id,
    movers: &[Square],
    pushes: &[Push],
    depth: usize,
) -> TripCase {
    let pushes: Vec<_> = pushes.iter().map(|&push| shown(graph, push)).collect();
    TripCase {
        depth,
        name: String::new(),
        boxes: cells(&graph.board, &graph[id].boxes),
        player: graph.board.cell(graph[id].player),
        movers: cells(&graph.board, movers),
        stops: Vec::new(),
        pushes,
        at_fault: Vec::new(),
        why: String::new(),
    }
}

/// The cases for the boxes, `told` apart, that can be pushed but get a box stuck every time.
pub(super) fn hopeless_cases(
    graph: &Graph,
    judge: &mut Judge,
    id: Id,
    told: &[Square],
    depth: usize,
) -> Vec<TripCase> {
    let pushes = graph.pushes(id);
    let mut groups = Vec::new();
    for &square in graph[id]
        .boxes
        .iter()
        .filter(|square| !told.contains(square))
    {
        let endings = Ending::all(graph, judge, id, |other| other == square);
        let legal = pushes.iter().filter(|push| push.square == square).count();
        if legal > 0 && endings.len() == legal {
            groups.push(endings);
        }
    }
    if groups.len() > MOST_HOPELESS {
        groups = Vec::from([groups.into_iter().flatten().collect()]);
    }
    let case = |endings: Vec<Ending>| {
        let movers: Vec<Square> = endings.iter().map(|ending| ending.push.square).collect();
        let mut case = blank_case(graph, id, &movers, &[], depth);
        let ending = endings
            .into_iter()
            .max_by_key(|ending| ending.interest(graph))?;
        let (from, way) = (
            graph.board.cell(ending.push.square),
            ending.push.direction.name(),
        );
        (case.name, case.why) = match movers.len() {
            1 => (
                format!("{from} {way}"),
                format!("Then {}.", ending.trouble()),
            ),
            _ => (
                format!("Any push of {}", either(&case.movers, "boxes")),
                format!(
                    "Each gets a box stuck at once. After {from} {way}, {}.",
                    ending.trouble()
                ),
            ),
        };
        ending.end(graph, &mut case);
        Some(case)
    };
    groups.into_iter().filter_map(case).collect()
}
