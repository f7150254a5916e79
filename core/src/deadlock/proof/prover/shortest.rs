//! Looks for a proof with fewer steps than a draft has.
//!
//! The fewest boxes do not always give the fewest steps, since one more box may forbid many pushes.
//! So this tries every dead subset as the step for each node that needs one, by iterative deepening
//! on the number of steps. When it runs to its end on a level of up to [`MOST_BOXES`] boxes, no
//! proof is shorter.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{boxed::Box, vec, vec::Vec};

use super::graph::{Graph, Id};
use super::search::is_dead;
use crate::kit::sort;
use crate::work;

/// The most boxes of which every subset is tried.
const MOST_BOXES: usize = 12;
/// On a level with more, this many boxes near the guilty ones are tried with them.
const BYSTANDERS: usize = 3;

pub(super) struct Deepening<'a> {
    graph: &'a mut Graph,
    /// For each node that has needed a step, the dead nodes that cover it, in order.
    options: BTreeMap<Id, Vec<Id>>,
    steps: Vec<Id>,
}

impl<'a> Deepening<'a> {
    /// Replaces `best`, a proof for `root`, if a shorter one turns up before the search must end.
    pub(super) async fn improve(graph: &'a mut Graph, root: Id, best: &mut Vec<Id>) {
        let Some(root) = narrowed(graph, root, best[0]) else {
            return;
        };
        let mut this = Self {
            graph,
            options: BTreeMap::new(),
            steps: Vec::new(),
        };
        for most in 1..best.len() {
            if !this.graph.breathe().await {
                break;
            }
            if this.extend(vec![root], most).await {
                return *best = this.steps;
            }
        }
    }

    /// Adds steps until `needs`, and the needs of those steps, are covered by `most` steps in all.
    async fn extend(&mut self, mut needs: Vec<Id>, most: usize) -> bool {
        for &need in &needs {
            if !self.options.contains_key(&need) {
                let options = dead_subsets(self.graph, need).await;
                self.options.insert(need, options);
            }
        }
        let options = |need: &Id| &self.options[need];
        self.graph.pace.work += work::VISIT_NODE.of(needs.len() * self.steps.len() * 8);
        needs.retain(|need| {
            !self
                .steps
                .iter()
                .any(|step| options(need).binary_search(step).is_ok())
        });
        sort::by_key(&mut needs, |need| sort::pair(options(need).len(), need.0));
        let Some((&need, others)) = needs.split_first() else {
            return true;
        };
        // Needs that have no option in common take a step each.
        let (mut taken, mut fewest) = (BTreeSet::new(), self.steps.len());
        for options in needs.iter().map(options) {
            self.graph.pace.work += work::LOAD_SET.of(options.len());
            if !options.iter().any(|step| taken.contains(step)) {
                taken.extend(options.iter().copied());
                fewest += 1;
            }
            if fewest > most {
                return false;
            }
        }
        for step in self.ranked(need) {
            if !self.graph.breathe().await || self.graph.open(step).is_none() {
                break;
            }
            self.steps.push(step);
            let new = self.graph[step].edges().iter().map(|edge| edge.to);
            if Box::pin(self.extend(new.chain(others.iter().copied()).collect(), most)).await {
                return true;
            }
            self.steps.pop();
        }
        false
    }

    /// The options for `need`, those with the fewest open pushes and then the fewest boxes first.
    fn ranked(&mut self, need: Id) -> Vec<Id> {
        let mut options = self.options[&need].clone();
        sort::by_key(&mut options, |&id| {
            sort::pair(self.graph.expand(id), self.graph[id].boxes.len() as u32)
        });
        options
    }
}

/// The root, or if it has too many boxes, those of `guilty` and the nearest others.
fn narrowed(graph: &mut Graph, root: Id, guilty: Id) -> Option<Id> {
    let own = &graph[guilty].boxes;
    let mut boxes = graph[root].boxes.to_vec();
    sort::by_key(&mut boxes, |&other| graph.gap(own, other));
    (own.len() <= MOST_BOXES).then_some(())?;
    if boxes.len() > MOST_BOXES {
        boxes.truncate(MOST_BOXES.min(own.len() + BYSTANDERS));
    }
    let narrowed = graph.part(root, graph[guilty].goal, |square| boxes.contains(&square));
    graph.blame(narrowed, guilty);
    Some(narrowed)
}

/// Every dead node that covers `id`, in order. Whatever holds dead boxes is dead, so a subset is
/// tested only if all those with one box more are dead.
async fn dead_subsets(graph: &mut Graph, id: Id) -> Vec<Id> {
    let boxes = graph[id].boxes.clone();
    let all = (1_usize << boxes.len()) - 1;
    let mut goals = vec![None];
    goals.extend(
        graph
            .empty_goals(id)
            .into_iter()
            .chain(graph[id].goal)
            .map(Some),
    );
    let mut found = vec![id];
    for goal in goals {
        let mut dead = vec![false; all + 1];
        graph.pace.work += all as u64;
        for subset in (1..=all).rev() {
            let mut absent = (0..boxes.len())
                .map(|place| 1 << place)
                .filter(|bit| subset & bit == 0);
            if absent.all(|bit| dead[subset | bit]) && graph.breathe().await {
                let has = |square| {
                    boxes
                        .binary_search(&square)
                        .is_ok_and(|place| subset >> place & 1 != 0)
                };
                let part = graph.part(id, goal, has);
                dead[subset] =
                    (subset == all || graph[part].goal == goal) && is_dead(graph, part).await;
                found.extend(dead[subset].then_some(part));
            }
        }
    }
    sort::by_key(&mut found, |id| id.0.into());
    found.dedup();
    found
}
