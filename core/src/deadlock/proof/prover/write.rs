//! Writes out the chosen steps, with every push, the rules that end them, and sentences.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};

use super::covers::Covers;
use super::graph::{Graph, Id};
use crate::deadlock::phrases::{Fence, boxes_at, cells};
use crate::deadlock::proof::{Case, Step};
use crate::deadlock::{Judge, Verdict};
use crate::geometry::Push;
use crate::level::{Cell, Position};

/// The step that a rule's verdict makes.
pub(super) fn by_rule(verdict: Verdict, player: Cell) -> Step {
    Step {
        boxes: verdict.boxes,
        player,
        rule: Some(verdict.kind),
        cases: Vec::new(),
        empty_goal: None,
        why: verdict.why,
    }
}

/// The whole proof: `chosen`, and after them the steps by rule. `judge` knows the rules alone.
pub(super) async fn write(
    graph: &mut Graph,
    judge: &mut Judge,
    position: &Position,
    chosen: &[Id],
) -> Option<Vec<Step>> {
    let mut covers = Covers::default();
    chosen.iter().for_each(|&id| covers.add(id, &graph[id]));
    let mut places = BTreeMap::<Id, usize>::new();
    places.extend(chosen.iter().copied().zip(0..));
    // To know a goal empty, a step must have all the boxes, even those that are walled off.
    let has_goals = chosen.iter().any(|&id| graph[id].goal.is_some());
    let (mut steps, mut ends) = (Vec::new(), Vec::new());
    for &id in chosen {
        graph.breathe().await;
        let boxes = cells(&graph.board, &graph[id].boxes);
        let mut cases = Vec::new();
        for push @ Push { square, direction } in graph.pushes(id) {
            let from = graph.board.cell(square);
            let mut work = 300;
            let step = match graph[id].edges().iter().find(|edge| edge.push == push) {
                Some(edge) => covers
                    .of(graph, edge.to, &mut work)
                    .map(|step| places[&step])
                    .min()?,
                None => {
                    let moved = |&cell: &Cell| {
                        if cell == from {
                            cell.step(direction)
                        } else {
                            cell
                        }
                    };
                    let verdict = judge.verdict(&Position::new(from, boxes.iter().map(moved)))?;
                    let end = graph.node_at(&verdict.boxes, square);
                    *places.entry(end).or_insert_with(|| {
                        ends.push(by_rule(verdict, from));
                        chosen.len() + ends.len() - 1
                    })
                }
            };
            graph.pace.work += work;
            cases.push(Case {
                from,
                push: direction,
                step,
            });
        }
        let mut step = Step {
            why: trouble(graph, id) + &outlook(cases.len()),
            boxes,
            player: graph.board.cell(graph[id].player),
            rule: None,
            cases,
            empty_goal: graph[id].goal.map(|goal| graph.board.cell(goal)),
        };
        if has_goals && graph.is_whole(id) {
            step.boxes.extend(
                position
                    .boxes()
                    .filter(|&cell| graph.board.square(cell).is_wall()),
            );
            step.boxes.sort_unstable();
        }
        steps.push(step);
    }
    steps[0].player = position.player();
    steps.append(&mut ends);
    Some(steps)
}

fn trouble(graph: &Graph, id: Id) -> String {
    let (board, node) = (&graph.board, &graph[id]);
    let area = graph.shut_off(id);
    let boxes = boxes_at(&cells(&graph.board, &node.boxes));
    let trouble = match node.boxes.len() {
        _ if !area.is_empty() => format!("{}.", Fence::new(board, &node.boxes, &area, node.player)),
        1 => format!("The {boxes} is not on a goal."),
        _ => format!("The {boxes} are in each other's way."),
    };
    match node.goal {
        Some(goal) => format!(
            "{trouble} The goal at {} is shut off, and still empty.",
            board.cell(goal)
        ),
        None => trouble,
    }
}

fn outlook(pushes: usize) -> String {
    match pushes {
        0 => " No push is left.".into(),
        1 => " Only one push is left, and it fails.".into(),
        2 => " Two pushes are left, and both fail.".into(),
        _ => format!(" There are {pushes} pushes left, and each one fails."),
    }
}
