//! The short true statement that a strong player would make of some dead boxes.
//!
//! Each is read off a complete survey, and so is about play in which no box gets stuck.

use alloc::{format, vec, vec::Vec};

use super::survey::{Survey, packed};
use crate::deadlock::phrases::{Fence, boxes_at, cells, goals_at, list, one_or_more};
use crate::deadlock::proof::prover::graph::{Graph, Id};
use crate::deadlock::{Detector, Verdict};
use crate::geometry::Square;
use crate::level::Cell;

/// Boxes and goals are followed as the bits of a word.
const MOST_FOLLOWED: usize = u64::BITS as usize;

/// With more guilty boxes, a sentence only counts them.
const MOST_NAMED: usize = 5;

/// In the order of preference.
pub(super) enum Idea {
    /// This box stays on these squares, and none is a goal.
    Confined(Square, Vec<Square>),
    /// No box gets to these goals, which must be filled.
    Unfilled(Vec<Square>),
    /// Either of these empty goals can be filled, but never both.
    Rivals([Square; 2]),
    /// The player never gets to this floor, and at most so many boxes get to goals.
    ShutOut(Vec<Square>, usize),
    /// At most so many boxes get to goals.
    AtMost(usize),
    /// The survey has shown nothing more than that they are dead.
    Dead,
}

impl Idea {
    pub(super) fn of(graph: &Graph, survey: &Survey) -> Self {
        let root = &graph[survey.root()];
        if !survey.is_complete || root.boxes.len() > MOST_FOLLOWED {
            return Self::Dead;
        }
        let most = survey
            .nodes()
            .map(|id| packed(graph, id))
            .max()
            .unwrap_or(0);
        let mut area = graph.shut_off(survey.root());
        for id in survey.nodes() {
            area.retain(|&square| !graph[id].reaches(square));
        }
        // A single square is mostly a nook that nobody needs.
        let by_count = || match area.len() < 2 {
            _ if most == root.boxes.len() => Self::Dead,
            true => Self::AtMost(most),
            false => Self::ShutOut(area, most),
        };
        let found = confined(graph, survey).or_else(|| goals(graph, survey));
        found.unwrap_or_else(by_count)
    }

    /// `id` is the root of the survey.
    pub(super) fn verdict(&self, graph: &Graph, id: Id) -> Verdict {
        let (board, node) = (&graph.board, &graph[id]);
        let (guilty, name) = (cells(board, &node.boxes), |square| board.cell(square));
        let count = guilty.len();
        let boxes = match count > MOST_NAMED {
            true => format!("{count} guilty boxes"),
            false => boxes_at(&guilty),
        };
        let (mut area, mut goals) = (graph.shut_off(id), Vec::from_iter(node.goal));
        let at_most = |most, these: &str| match most {
            0 => format!("none of {these} can get to a goal"),
            1 => format!("only one of {these} can be on a goal at a time"),
            _ => format!("at most {most} of {these} can be on goals together"),
        };
        let why = match self {
            Self::Confined(square, squares) => {
                area.clone_from(squares);
                let mut others = guilty.clone();
                others.retain(|&cell| cell != name(*square));
                let is_near = |cell: &Cell| {
                    let around = board.neighbours(board.square(*cell));
                    around.iter().any(|next| squares.contains(next))
                };
                let ones = match count > MOST_NAMED {
                    true => format!("other {} guilty boxes", others.len()),
                    false => format!(
                        "{} at {}",
                        one_or_more(&others, "one", "ones"),
                        list(&others)
                    ),
                };
                let (name, stuck) = (name(*square), "without a box getting stuck");
                match others.len() {
                    0 => format!("The box at {name} can never reach a goal."),
                    1 | 2 if others.iter().all(is_near) => format!(
                        "The box at {name} can never get past the {ones} to a goal {stuck}."
                    ),
                    _ => format!(
                        "The box at {name} can never reach a goal {stuck}. It is held up by the {ones}."
                    ),
                }
            }
            Self::Unfilled(unfilled) => {
                goals.clone_from(unfilled);
                format!(
                    "The {} can never be filled without a box getting stuck: the {boxes} {} in the way.",
                    goals_at(&cells(board, unfilled)),
                    one_or_more(&guilty, "is", "are"),
                )
            }
            Self::Rivals(rivals) => {
                (area, goals) = (Vec::new(), rivals.to_vec());
                format!(
                    "Whichever of the {} is filled first cuts off the other: they cannot both be filled without a box getting stuck.",
                    goals_at(&cells(board, rivals))
                )
            }
            Self::ShutOut(never, most) => {
                area.clone_from(never);
                format!(
                    "{}. Unless a box gets stuck, the player never gets there, and {}.",
                    Fence::new(board, &node.boxes, never, node.player),
                    at_most(*most, &format!("the {count} guilty boxes")),
                )
            }
            Self::AtMost(most) => {
                area.clear();
                format!(
                    "Unless a box gets stuck, {}.",
                    at_most(*most, &format!("the {boxes}"))
                )
            }
            Self::Dead => {
                let fence = match area.is_empty() {
                    true => "".into(),
                    false => format!("{}. ", Fence::new(board, &node.boxes, &area, node.player)),
                };
                let aim = node
                    .goal
                    .map(|goal| format!(" and let the goal at {} be filled", name(goal)));
                format!(
                    "{fence}However they are pushed, the {boxes} cannot all get to goals{}.",
                    aim.unwrap_or_default()
                )
            }
        };
        Verdict {
            kind: Detector::Search,
            boxes: guilty,
            walls: Vec::new(),
            area: cells(board, &area),
            goals: cells(board, &goals),
            why,
        }
    }
}

/// The box that reaches no goal and has the least room, if any reaches none.
fn confined(graph: &Graph, survey: &Survey) -> Option<Idea> {
    let (board, boxes) = (&graph.board, &graph[survey.root()].boxes);
    let count = boxes.len();
    // For each box of each visit, the root's boxes that it may be.
    let mut origins = vec![0_u64; survey.visits.len() * count];
    (0..count).for_each(|place| origins[place] = 1 << place);
    let mut on_square = board.map(0_u64);
    let mut suspects = (0..count).fold(0_u64, |all, place| all | 1 << place);
    let (mut pending, mut is_pending) = (vec![0], vec![false; survey.visits.len()]);
    while let Some(visit) = pending.pop().filter(|_| suspects != 0) {
        is_pending[visit] = false;
        let node = &graph[survey.visits[visit].node];
        for (place, &square) in node.boxes.iter().enumerate() {
            on_square[square] |= origins[visit * count + place];
            if board.is_goal(square) {
                suspects &= !on_square[square];
            }
        }
        for edge in node.edges() {
            let next = survey.places[&edge.to];
            for (place, &square) in node.boxes.iter().enumerate() {
                let to = match square == edge.push.square {
                    true => board.next(square, edge.push.direction),
                    false => square,
                };
                let slot = next * count + graph[edge.to].boxes.binary_search(&to).ok()?;
                let new = origins[visit * count + place] & suspects & !origins[slot];
                origins[slot] |= new;
                if new != 0 && !core::mem::replace(&mut is_pending[next], true) {
                    pending.push(next);
                }
            }
        }
    }
    let room = |place: usize| {
        let squares = board
            .squares()
            .filter(|&at| on_square[at] >> place & 1 != 0);
        (boxes[place], squares.collect::<Vec<_>>())
    };
    let rooms = (0..count)
        .filter(|place| suspects >> place & 1 != 0)
        .map(room);
    let (square, squares) = rooms.min_by_key(|(_, squares)| squares.len())?;
    Some(Idea::Confined(square, squares))
}

/// What is wrong with the goals that are known to need a box.
fn goals(graph: &Graph, survey: &Survey) -> Option<Idea> {
    let root = survey.root();
    if let Some(goal) = graph[root].goal {
        let stays_shut = survey.nodes().all(|id| graph[id].goal.is_some());
        return stays_shut.then(|| Idea::Unfilled(vec![goal]));
    }
    let mut empty = graph.board.goals().to_vec();
    empty.retain(|&goal| graph.is_whole(root) && !graph[root].has_box(goal));
    // For each goal, those that are ever filled along with it.
    let mut company = vec![0_u64; empty.len()];
    for id in survey.nodes() {
        let filled = (0..empty.len()).filter(|&place| graph[id].has_box(empty[place]));
        let all = filled.clone().fold(0, |all, place| all | 1 << place);
        filled.for_each(|place| company[place] |= all);
    }
    let unfilled = (0..empty.len()).filter(|&place| company[place] == 0);
    let unfilled: Vec<Square> = unfilled.map(|place| empty[place]).collect();
    if !unfilled.is_empty() {
        return Some(Idea::Unfilled(unfilled));
    }
    let pairs = (0..empty.len()).flat_map(|one| (0..one).map(move |other| (other, one)));
    let rivals = pairs.filter(|&(one, other)| company[one] >> other & 1 == 0);
    let rivals = rivals.map(|(one, other)| [empty[one], empty[other]]);
    rivals
        .min_by_key(|&[one, other]| graph.board.apart(one, other))
        .map(Idea::Rivals)
}
