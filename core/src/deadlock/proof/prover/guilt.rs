//! Finds guilty boxes, also where so many still move freely that no proof can list their pushes.
//!
//! The leads are followed in both graphs by turns. The pruned one often ends far sooner, and its
//! dead boxes are then shrunk by complete search and handed to the other as a lead.

use alloc::vec::Vec;

use super::Bench;
use super::draft::draft_with;
use super::graph::{Graph, Id};
use super::search::{Flight, attempt};
use super::suspects::{Leads, MOST_SEARCHED, Round};
use crate::deadlock::spoilt::spoilt_ending;
use crate::deadlock::{DetectorSet, Judge, Verdict};
use crate::kit::sort;
use crate::level::{Level, Position};
use crate::work::MS;

/// The work of the first round. It doubles with each.
const FIRST_ROUND: u64 = 2 * MS;
/// The detectors' tables take longer than most proofs, so they are made only for this round.
const JUDGE_ROUND: u64 = 4 * FIRST_ROUND;
/// The work of each search for a box to spare, pass by pass, and of all of them.
const SHRINKING_PASSES: [u64; 3] = [2 * MS, 12 * MS, 70 * MS];
const SHRINKING: u64 = 500 * MS;
/// Once the position is known to be dead, the work on each way to a proof: the leads, a draft that
/// the pruned graph cuts down, and a search of all pushes.
const LAST_LEADS: u64 = 50 * MS;
const LAST_DRAFT: u64 = 400 * MS;
const LAST_SEARCH: u64 = 1000 * MS;

/// Such a draft cannot be shortened, so with more steps the search is tried too.
const SHORT_DRAFT: usize = 40;

/// Nodes are those of the unpruned graph.
pub(super) enum Guilt {
    /// That graph shows this node dead, so a proof can be drafted.
    Provable(Id),
    /// The steps with cases of a proof.
    Drafted(Vec<Id>),
    /// This node is dead, and its proof is too long.
    Certain(Id),
    /// Goals were filled in the wrong order, and the proof is too long.
    Spoilt(Verdict),
}

/// Some dead boxes of `root`, which is `start`, unless it is alive or the search must end.
pub(super) async fn find(
    bench: &mut Bench,
    leads: &mut Leads,
    root: Id,
    level: &Level,
    start: &Position,
) -> Option<Guilt> {
    let Bench { graph, pruned, .. } = bench;
    if let Some(verdict) = spoilt_ending(&graph.board) {
        return Some(match leads.next(graph, LAST_LEADS).await {
            Some(dead) => Guilt::Provable(dead),
            None if is_exhausted(graph, root).await => Guilt::Provable(root),
            None => Guilt::Spoilt(verdict),
        });
    }
    let twin = pruned.adopt(graph, root);
    let mut pruned_leads = Leads::new(pruned, twin);
    let mut work = FIRST_ROUND;
    let dead = loop {
        let verdict = (work == JUDGE_ROUND)
            .then(|| Judge::new(level, DetectorSet::ALL, None).verdict(start))
            .flatten();
        if let Some(verdict) = verdict.filter(|verdict| verdict.goals.is_empty()) {
            let blamed = graph.node_at(&verdict.boxes, graph[root].player);
            leads.favour(&graph[blamed].boxes, None);
            pruned_leads.favour(&graph[blamed].boxes, None);
        }
        let round = match leads.round(graph, work).await {
            Round::Dead(dead) => return Some(Guilt::Provable(dead)),
            Round::Alive => return None,
            round => round,
        };
        // Nearly all proofs are found before this.
        if work >= JUDGE_ROUND {
            match pruned_leads.round(pruned, work).await {
                Round::Dead(dead) => break dead,
                Round::Alive => return None,
                Round::Spent if round == Round::Spent => return None,
                _ => {}
            }
        }
        work *= 2;
    };

    pruned.pace.allow(SHRINKING);
    let guilty = shrink(pruned, dead).await;
    let guilty = graph.adopt(pruned, guilty);
    leads.favour(&graph[guilty].boxes, graph[guilty].goal);
    if let Some(dead) = leads.next(graph, graph.pace.work + LAST_LEADS).await {
        return Some(Guilt::Provable(dead));
    }
    pruned.pace.allow(LAST_DRAFT);
    let steps = draft_with(graph, pruned, guilty).await;
    Some(match steps {
        Some(steps) if steps.len() <= SHORT_DRAFT => Guilt::Drafted(steps),
        _ if is_exhausted(graph, guilty).await => Guilt::Provable(guilty),
        _ => steps.map_or(Guilt::Certain(guilty), Guilt::Drafted),
    })
}

/// Whether a search of all the node's pushes shows it dead.
async fn is_exhausted(graph: &mut Graph, id: Id) -> bool {
    graph[id].boxes.len() <= MOST_SEARCHED
        && matches!(attempt(graph, id, None, LAST_SEARCH).await, Flight::Dead)
}

/// Takes boxes from a dead node for as long as a search shows the rest dead, those first that are
/// farthest from the floor that it shuts off.
pub(super) async fn shrink(graph: &mut Graph, mut id: Id) -> Id {
    for work in SHRINKING_PASSES {
        // Boxes that are dead without a goal to fill are the simpler account.
        if graph[id].goal.is_some() {
            let plain = graph.part(id, None, |_| true);
            id = dead_part(graph, plain, work).await.unwrap_or(id);
        }
        let (mut boxes, area) = (graph[id].boxes.to_vec(), graph.shut_off(id));
        sort::by_key(&mut boxes, |&square| !graph.gap(&area, square));
        for square in boxes {
            if !graph[id].has_box(square) || !graph.breathe().await {
                continue;
            }
            let goals = graph.empty_goals(id).into_iter().map(Some);
            for goal in [graph[id].goal].into_iter().chain(goals) {
                let part = graph.part(id, goal, |other| other != square);
                if let Some(dead) = dead_part(graph, part, work).await {
                    id = dead;
                    break;
                }
            }
        }
    }
    id
}

/// A dead node that covers `id`, if a search of `work` finds one, with a leash or without.
async fn dead_part(graph: &mut Graph, id: Id, work: u64) -> Option<Id> {
    for leash in [Some(1), None] {
        if let Flight::Dead = attempt(graph, id, leash, work).await {
            return graph.cause(id);
        }
    }
    None
}
