//! Explains a dead position: first some dead boxes ([`guilt`]), then a short proof for them
//! ([`mod@draft`], [`shortest`]), and then the account that people are given ([`tell`]).

mod covers;
mod draft;
mod graph;
mod guilt;
mod opponent;
mod pace;
mod search;
mod shortest;
mod suspects;
mod tell;
mod write;

use alloc::{boxed::Box, sync::Arc, vec, vec::Vec};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use core::task::{Context, Poll, Waker};
use core::{fmt, pin::Pin};

use super::{Account, Proof};
use crate::deadlock::{Detector, DetectorSet, Judge, Verdict};
use crate::geometry::Board;
use crate::kit::budget::Budget;
use crate::level::{Level, Position};
use crate::work::MS;
use draft::{cut_down, draft};
use graph::{Graph, Id};
use guilt::Guilt;
pub use opponent::Reply;
use pace::Pace;
pub(crate) use pace::SLICE as PROVER_SLICE;
use search::is_dead;
use shortest::Deepening;
use suspects::Leads;

/// The detectors that anyone can check by eye.
const RULES: DetectorSet = DetectorSet::ALL
    .without(Detector::Corral)
    .without(Detector::Pattern);

/// The most steps with cases. Nobody reads such a proof, but it can still be checked in a second.
const MOST_STEPS: usize = 50_000;
/// A proof of up to this many steps is as good as a shorter one that blames other boxes.
const FEW_STEPS: usize = 5;
/// The work spent on taking spare boxes from the steps of the first proof.
const DRAFTING: u64 = 500 * MS;
/// The work spent on looking for a shorter proof, for each step of the first and in all.
const SHORTENING_A_STEP: u64 = 15 * MS;
const MOST_SHORTENING: u64 = 400 * MS;
/// The work spent on a proof for the boxes that the corral detector blames.
const AGREEING: u64 = 50 * MS;

/// Why a position is dead, for people and for programs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conclusion {
    /// Its boxes and its sentence are those of the proof's first step.
    pub account: Account,
    /// None if it is too long to write out.
    pub proof: Option<Proof>,
}

/// Looks for a short [`Proof`] that a position is dead. Step it for as long as you like, and then
/// [`finish`](Self::finish) it. How the work is sliced does not change the proof.
pub struct Prover {
    work: Pin<Box<dyn Future<Output = Option<Conclusion>> + Send>>,
    result: Poll<Option<Conclusion>>,
    is_hurried: Arc<AtomicBool>,
}

impl Prover {
    /// A prover for `position`, whose searches keep to about `memory` bytes.
    pub fn new(level: &Level, position: &Position, memory: usize) -> Self {
        let level = level.with_position(position).ok();
        let level = level.filter(|level| level.start() == position);
        let is_hurried = Arc::<AtomicBool>::default();
        let signal = is_hurried.clone();
        let work = async move {
            let level = level?;
            let mut conclusion = Bench::new(&level, memory, &signal).explain(&level).await?;
            conclusion.proof.take_if(|proof| {
                let checked = proof.check(&level, level.start());
                debug_assert_eq!(checked, Ok(()), "\n{}", level.xsb(level.start()));
                checked.is_err()
            });
            Some(conclusion)
        };
        Self {
            work: Box::pin(work),
            result: Poll::Pending,
            is_hurried,
        }
    }

    /// Does about `work` units of work, and tells whether there is more to do.
    pub fn step(&mut self, work: u64) -> bool {
        for _ in 0..work.div_ceil(pace::SLICE) {
            if self.result.is_ready() {
                break;
            }
            self.result = self
                .work
                .as_mut()
                .poll(&mut Context::from_waker(Waker::noop()));
        }
        self.result.is_pending()
    }

    /// Stops searching, and gives the best proof so far, which [`Proof::check`] has accepted. There
    /// is none if the position is alive, or if no proof was found in the work and memory given.
    pub fn finish(self) -> Option<Proof> {
        self.conclude()?.proof
    }

    /// Stops searching, and tells why the position is dead, if that has been found.
    pub(crate) fn conclude(mut self) -> Option<Conclusion> {
        self.is_hurried.store(true, Relaxed);
        self.step(u64::MAX);
        match self.result {
            Poll::Ready(conclusion) => conclusion,
            Poll::Pending => None,
        }
    }

    /// Whether it has ended, and has found the position dead.
    pub(crate) const fn has_concluded(&self) -> bool {
        matches!(self.result, Poll::Ready(Some(_)))
    }
}

impl fmt::Debug for Prover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prover")
            .field("result", &self.result)
            .finish_non_exhaustive()
    }
}

/// Whether some boxes of the start are dead by themselves. It writes no proof, and pauses after each
/// [`PROVER_SLICE`] of work.
pub(crate) async fn has_dead_boxes(board: Board, budget: Budget) -> bool {
    let graph = &mut Graph::new(board, &budget, Pace::new(Arc::default()));
    let root = graph.node(graph.board.starts().to_vec(), graph.board.player(), None);
    Leads::new(graph, root)
        .next(graph, u64::MAX)
        .await
        .is_some()
}

/// What the prover works with.
#[derive(Debug)]
struct Bench {
    /// It has every push that no rule refutes, as a proof must.
    graph: Graph,
    /// See [`Graph::pruned`].
    pruned: Graph,
    /// It knows the rules alone.
    judge: Judge,
}

impl Bench {
    fn new(level: &Level, memory: usize, is_hurried: &Arc<AtomicBool>) -> Self {
        let (board, budget) = (Board::as_drawn(level), Budget::new(memory));
        let graph = |budget| Graph::new(board.clone(), budget, Pace::new(is_hurried.clone()));
        Self {
            graph: graph(&budget),
            pruned: graph(&budget.part(2)).pruned(),
            judge: Judge::new(level, RULES, None),
        }
    }

    /// Why the start of `level` is dead.
    async fn explain(mut self, level: &Level) -> Option<Conclusion> {
        let position = level.start();
        if let Some(verdict) = self.judge.verdict(position) {
            let mut step = write::by_rule(verdict.clone(), position.player());
            // A box that is walled off needs no rule: it allows no push.
            step.rule.take_if(|_| !level.is_inside(step.boxes[0]));
            return Some(Conclusion {
                account: tell::by_rule(&mut self, verdict, position.player()),
                proof: Some(Proof { steps: vec![step] }),
            });
        }
        // The player is put on the region's first square, so that walking changes no account.
        let graph = &mut self.graph;
        let (starts, player) = (graph.board.starts().to_vec(), graph.board.player());
        let root = graph.node(starts, player, None);
        graph[root].player = graph.board.squares().find(|&at| graph[root].reaches(at))?;
        let start = graph
            .board
            .position(graph[root].player, graph[root].boxes.to_vec());
        let corral = Judge::new(level, RULES.with(Detector::Corral), None).verdict(&start);
        // A verdict about empty goals blames every box, which is no help.
        let corral = corral.filter(|verdict| verdict.goals.is_empty());

        let mut leads = Leads::new(graph, root);
        let (guilty, chosen) = match guilt::find(&mut self, &mut leads, root, level, &start).await?
        {
            Guilt::Provable(dead) => {
                prove(&mut self.graph, leads, root, dead, corral.as_ref()).await
            }
            Guilt::Drafted(steps) => (steps[0], steps),
            Guilt::Certain(guilty) => (guilty, Vec::new()),
            Guilt::Spoilt(verdict) => {
                let account = tell::by_rule(&mut self, verdict, position.player());
                return Some(Conclusion {
                    account,
                    proof: None,
                });
            }
        };
        let mut steps = match chosen.is_empty() {
            true => None,
            false => write::write(&mut self.graph, &mut self.judge, position, &chosen).await,
        };
        let mut account = tell::by_search(&mut self, guilty, &chosen, position.player()).await;
        if let Some(corral) = corral.filter(|corral| corral.boxes == account.verdict.boxes) {
            account.verdict = corral;
        }
        if let Some(steps) = &mut steps {
            account.verdict.boxes.clone_from(&steps[0].boxes);
            steps[0].why.clone_from(&account.verdict.why);
        }
        let proof = steps.map(|steps| Proof { steps });
        Some(Conclusion { account, proof })
    }
}

/// The guilty part of `root`, which `dead` covers, and the steps with cases of its proof. There are
/// none if they are too many.
async fn prove(
    graph: &mut Graph,
    mut leads: Leads,
    root: Id,
    dead: Id,
    corral: Option<&Verdict>,
) -> (Id, Vec<Id>) {
    graph.pace.allow(DRAFTING);
    let first = cut_down(graph, dead).await;
    let Some(mut chosen) = draft(graph, first, MOST_STEPS).await else {
        return (first, Vec::new());
    };

    // A position may be dead for several reasons, and the first one found need not be the simplest.
    let shortening = (chosen.len() as u64 * SHORTENING_A_STEP).min(MOST_SHORTENING);
    graph.pace.allow(shortening / 4);
    while chosen.len() > 1
        && let Some(dead) = leads.next(graph, u64::MAX).await
    {
        let first = cut_down(graph, dead).await;
        chosen = draft(graph, first, chosen.len() - 1)
            .await
            .unwrap_or(chosen);
    }
    graph.pace.allow(shortening);
    Deepening::improve(graph, root, &mut chosen).await;

    // The reader has been shown the detector's boxes, so they stay if they do as well.
    graph.pace.allow(AGREEING);
    if let Some(blamed) = corral.map(|corral| graph.node_at(&corral.boxes, graph[root].player))
        && blamed != chosen[0]
        && is_dead(graph, blamed).await
    {
        let most = chosen.len().max(FEW_STEPS);
        chosen = draft(graph, blamed, most).await.unwrap_or(chosen);
    }
    (chosen[0], chosen)
}
