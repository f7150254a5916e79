//! Answers whatever a reader tries in a dead position.

use alloc::{sync::Arc, vec::Vec};

use super::graph::Id;
use super::guilt::shrink;
use super::pace::to_the_end;
use super::suspects::MOST_SEARCHED;
use super::{Bench, tell};
use crate::deadlock::Verdict;
use crate::deadlock::proof::Proof;
use crate::level::{Cell, Level, Position};
use crate::work::MS;

/// The work on an answer's boxes, and as much on its sentence.
const ANSWERING: u64 = 20 * MS;
/// More than that work can fill.
const MEMORY: usize = 64 << 20;

/// Why the position after a reader's push is dead too.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Reply {
    /// Its kind is a rule, or else `search`.
    pub verdict: Verdict,
    /// As in an account.
    pub empty_goal: Option<Cell>,
}

impl Reply {
    /// The answer to pushes of the boxes of an account, or of an earlier reply, that have led to
    /// `position`. `empty_goal` is the one that they came with. It keeps to `proof` where that
    /// covers the position.
    pub fn to(
        level: &Level,
        position: &Position,
        empty_goal: Option<Cell>,
        proof: Option<&Proof>,
    ) -> Self {
        let bench = Bench::new(level, MEMORY, &Arc::default());
        to_the_end(Opponent { bench, proof }.think(position, empty_goal))
    }
}

struct Opponent<'a> {
    bench: Bench,
    proof: Option<&'a Proof>,
}

impl Opponent<'_> {
    async fn think(&mut self, position: &Position, empty_goal: Option<Cell>) -> Reply {
        if let Some(verdict) = self.bench.judge.verdict(position) {
            let empty_goal = None;
            return Reply {
                verdict,
                empty_goal,
            };
        }
        let graph = &mut self.bench.graph;
        let squares = position.boxes().map(|cell| graph.board.square(cell));
        let boxes: Vec<_> = squares.filter(|square| !square.is_wall()).collect();
        let goal = empty_goal.map(|cell| graph.board.square(cell));
        let mut id = graph.node(boxes, graph.board.square(position.player()), goal);
        if let Some(step) = self.step_for(id, position) {
            id = step;
        } else if position.boxes().len() <= MOST_SEARCHED {
            let Bench { graph, pruned, .. } = &mut self.bench;
            pruned.pace.allow(ANSWERING);
            let twin = pruned.adopt(graph, id);
            let guilty = shrink(pruned, twin).await;
            id = graph.adopt(pruned, guilty);
        }
        let graph = &mut self.bench.graph;
        graph.pace.allow(ANSWERING);
        Reply {
            verdict: tell::idea(graph, id).await,
            empty_goal: graph[id].goal.map(|goal| graph.board.cell(goal)),
        }
    }

    /// The first step of the proof that covers `id`, which is `position`.
    fn step_for(&mut self, id: Id, position: &Position) -> Option<Id> {
        let graph = &mut self.bench.graph;
        let steps = self.proof.iter().flat_map(|proof| &proof.steps);
        let mut likely = steps.filter(|step| step.boxes.iter().all(|&cell| position.has_box(cell)));
        likely.find_map(|step| {
            let goal = step.empty_goal.map(|cell| graph.board.square(cell));
            let is_empty = |goal| {
                graph[id].goal == Some(goal) || graph.is_whole(id) && !graph[id].has_box(goal)
            };
            goal.is_none_or(is_empty).then_some(())?;
            let boxes = graph[id].boxes.iter().copied();
            let kept = boxes.filter(|&square| step.boxes.contains(&graph.board.cell(square)));
            let kept: Vec<_> = kept.collect();
            let part = graph.node(kept, graph[id].player, goal);
            (graph[part].reaches(graph.board.square(step.player))).then_some(part)
        })
    }
}
