//! Beam search: breadth-first, but each layer keeps only the boards that look best.
//!
//! As in [IDA*](super::search), a batch of nodes goes through a few short loops with no branch to
//! guess, so that their reads overlap. A move is rated from its parent's board, and only those that
//! are kept get one of their own.

mod guide;
mod lure;
mod tables;
mod trail;
mod weights;

use alloc::{boxed::Box, vec, vec::Vec};
use core::{array, iter, mem};

use super::routes::EXITS;
use super::search::Progress;
use super::{Board, Heuristic, Size};
use crate::kit::prefetch::prefetch;
use guide::{Guide, Rating, at};
use lure::Lure;
use tables::{Probe, Tables};
use trail::{Branch, Trail};
use weights::DETOUR;

/// The nodes that are expanded together.
const BATCH: usize = 64;
/// The table of boards seen has this many entries for each of the width, and so lasts a few layers.
const SEEN_A_NODE: usize = 8;
const LEAST_SEEN: usize = 1 << 12;
/// About what the widest beam takes.
const MOST_BYTES: usize = 160 << 20;

/// What sets one run apart from another.
#[derive(Clone, Copy)]
pub(super) struct Course {
    /// The most boards in a layer.
    pub(super) width: usize,
    /// See [`Guide::new`].
    pub(super) variation: u64,
    /// Only solutions shorter than this are wanted.
    pub(super) to_beat: usize,
}

pub(super) trait Run: Send {
    /// Generates about `work` nodes, and adds them to `progress`. At its end it returns moves: to
    /// the goal, or as far as it came if it lost its way, or none if it cannot do better.
    fn step(&mut self, work: u64, progress: &mut Progress) -> Option<Vec<u8>>;
}

pub(super) fn start(heuristic: &Heuristic, board: &Board, course: Course) -> Box<dyn Run> {
    const SMALL: usize = Size::MAX_TABLE_CELLS;
    match board.size().cells().next_power_of_two() {
        ..=SMALL => Box::new(Beam::<SMALL>::new(heuristic, board, course)),
        64 => Box::new(Beam::<64>::new(heuristic, board, course)),
        _ => Box::new(Beam::<128>::new(heuristic, board, course)),
    }
}

/// The greatest width that memory allows, for a solution of so many `moves`.
pub(super) fn widest(heuristic: &Heuristic, moves: usize) -> usize {
    /// For a node's moves, its share of the boards seen, and its own fields in two layers.
    const OVERHEAD: usize = 300;
    let cells = heuristic.goal().size().cells().next_power_of_two();
    MOST_BYTES / (OVERHEAD + 2 * (cells + Tables::bytes_a_node(heuristic)) + moves / 2)
}

#[derive(Clone, Copy)]
struct Node<const CELLS: usize> {
    board: [u8; CELLS],
    away: u128,
    hash: u64,
    cost: i32,
    manhattan: u16,
    /// The slide that led here.
    slide: u16,
}

impl<const CELLS: usize> Node<CELLS> {
    #[inline(always)]
    fn rating(&self) -> Rating {
        Rating {
            away: self.away,
            cost: self.cost,
            manhattan: self.manhattan,
        }
    }
}

/// A move that may be kept.
#[derive(Clone, Copy, Default)]
struct Candidate {
    hash: u64,
    branch: Branch,
    cost: i32,
    slide: u16,
    manhattan: u16,
}

struct Beam<const CELLS: usize> {
    start: Board,
    course: Course,
    guide: Guide<CELLS>,
    tables: Option<Tables>,
    layer: Vec<Node<CELLS>>,
    /// The first of them not yet expanded.
    next: usize,
    spare: Vec<Node<CELLS>>,
    candidates: Vec<Candidate>,
    /// For each candidate; there are probes only with tables.
    scores: Vec<i32>,
    probes: Vec<Probe>,
    /// The low half of a hash, at the index that its high bits give.
    seen: Vec<u32>,
    trail: Trail,
    lure: Lure<CELLS>,
}

impl<const CELLS: usize> Beam<CELLS> {
    fn new(heuristic: &Heuristic, board: &Board, course: Course) -> Self {
        let guide = Guide::new(heuristic, board, course.variation);
        let Rating {
            away,
            cost,
            manhattan,
        } = guide.start(board, heuristic.goal());
        let root = Node {
            board: array::from_fn(|cell| *board.tiles().get(cell).unwrap_or(&0)),
            away,
            hash: 0,
            cost,
            manhattan,
            slide: guide.slides.len() as u16 - 1,
        };
        let mut layer = Vec::with_capacity(course.width);
        layer.push(root);
        Self {
            start: *board,
            course,
            guide,
            tables: Tables::new(heuristic, board),
            layer,
            next: 0,
            spare: Vec::with_capacity(course.width),
            candidates: Vec::new(),
            scores: Vec::new(),
            probes: Vec::new(),
            seen: vec![0; LEAST_SEEN.max(SEEN_A_NODE * course.width)],
            trail: Trail::default(),
            lure: Lure::new(heuristic.goal()),
        }
    }

    /// Adds the next batch's moves to the candidates, and returns any that reaches the goal.
    fn expand(&mut self, progress: &mut Progress) -> Option<Branch> {
        let batch = self.next..self.layer.len().min(self.next + BATCH);
        self.next = batch.end;
        progress.expanded += batch.len() as u64;
        let (guide, layer, seen) = (&self.guide, &self.layer[..], &mut self.seen[..]);
        let entries = seen.len() as u64;
        let index = |hash: u64| (((hash >> 32) * entries) >> 32) as usize;

        // 1. List the moves of the nodes that can still win.
        let (mut moves, mut count) = ([(0, 0); EXITS * BATCH], 0);
        let to_go = self.course.to_beat - self.trail.depth();
        for parent in batch {
            let (node, last) = (
                &layer[parent],
                &guide.slides[usize::from(layer[parent].slide)],
            );
            moves[count..count + EXITS].copy_from_slice(&last.next.map(|it| (parent as u32, it)));
            count += usize::from(last.count) * usize::from(usize::from(node.manhattan) < to_go);
        }
        progress.generated += count as u64;

        // 2. Hash them, and drop those that were seen lately.
        let first = self.candidates.len();
        self.candidates
            .extend(moves[..count].iter().map(|&(parent, slide)| {
                let node = &layer[parent as usize];
                let hash = guide.hash(node.hash, &node.board, &guide.slides[usize::from(slide)]);
                prefetch(seen, index(hash));
                let branch = Branch::new(parent as usize, slide);
                Candidate {
                    hash,
                    branch,
                    slide,
                    ..Candidate::default()
                }
            }));
        let (fresh, mut kept) = (&mut self.candidates[first..], 0);
        for at in 0..count {
            let hash = fresh[at].hash;
            fresh[kept] = fresh[at];
            kept += usize::from(mem::replace(&mut seen[index(hash)], hash as u32) != hash as u32);
        }
        self.candidates.truncate(first + kept);

        // 3. Rate the rest.
        let fresh = &mut self.candidates[first..];
        if let Some(tables) = &self.tables {
            self.probes.extend(fresh.iter().map(|candidate| {
                let parent = candidate.branch.node();
                tables.probe(parent, &layer[parent].board, candidate.slide)
            }));
        }
        self.scores.resize(first + kept, 0);
        for (candidate, score) in iter::zip(&mut *fresh, &mut self.scores[first..]) {
            let (node, slide) = (
                &layer[candidate.branch.node()],
                &guide.slides[usize::from(candidate.slide)],
            );
            let rating = guide.rate(&node.rating(), &node.board, slide);
            if rating.manhattan == 0 {
                return Some(candidate.branch);
            }
            (candidate.cost, candidate.manhattan) = (rating.cost, rating.manhattan);
            *score = rating.cost
                + guide.focus(rating.away, slide.from)
                + at(&self.lure.pull, slide.from);
        }
        if let Some(tables) = &self.tables {
            let rest = iter::zip(&mut self.scores[first..], &mut self.probes[first..]);
            for (candidate, (score, probe)) in iter::zip(fresh, rest) {
                let change = candidate
                    .manhattan
                    .wrapping_sub(layer[candidate.branch.node()].manhattan);
                let detours = DETOUR * tables.read(probe, change as i8);
                candidate.cost += detours;
                *score += detours;
            }
        }
        None
    }

    /// The indices of the best candidates, in their order.
    fn select(&self) -> Vec<u32> {
        let (width, mut order) = (self.course.width, self.scores.clone());
        if order.len() <= width {
            return (0..order.len() as u32).collect();
        }
        let (better, &mut worst, _) = order.select_nth_unstable(width - 1);
        let mut ties = width - better.iter().filter(|&&score| score < worst).count();
        let (mut chosen, mut count) = (vec![0; width + 1], 0);
        for (&score, index) in iter::zip(&self.scores, 0..) {
            let is_tie = (score == worst) & (ties > 0);
            chosen[count] = index;
            count += usize::from((score < worst) | is_tie);
            ties -= usize::from(is_tie);
        }
        chosen.truncate(count);
        chosen
    }

    /// Makes the next layer of the `chosen` candidates.
    fn descend(&mut self, chosen: &[u32]) {
        let candidates = || chosen.iter().map(|&it| &self.candidates[it as usize]);
        self.trail
            .add(self.layer.len(), candidates().map(|it| it.branch));
        self.spare.clear();
        self.spare
            .extend(candidates().map(|it| self.layer[it.branch.node()]));
        for (node, candidate) in iter::zip(&mut self.spare, candidates()) {
            let slide = &self.guide.slides[usize::from(candidate.slide)];
            let tile = *at(&node.board, slide.from);
            node.away = self.guide.away(node.away, tile, slide);
            node.board[usize::from(slide.to) % CELLS] = tile;
            node.board[usize::from(slide.from) % CELLS] = 0;
            (node.hash, node.cost) = (candidate.hash, candidate.cost);
            (node.manhattan, node.slide) = (candidate.manhattan, candidate.slide);
        }
        if let Some(tables) = &mut self.tables {
            for (&index, candidate) in iter::zip(chosen, candidates()) {
                tables.keep(candidate.branch.node(), &self.probes[index as usize]);
            }
            tables.descend();
        }
        mem::swap(&mut self.layer, &mut self.spare);
        self.next = 0;
        self.candidates.clear();
        self.scores.clear();
        self.probes.clear();
    }

    /// The moves up to and including `branch`.
    fn moves(&mut self, branch: Branch) -> Vec<u8> {
        self.trail.add(self.layer.len(), iter::once(branch));
        self.trail.moves(&self.start, 0)
    }
}

impl<const CELLS: usize> Run for Beam<CELLS> {
    fn step(&mut self, work: u64, progress: &mut Progress) -> Option<Vec<u8>> {
        let stop = progress.generated.saturating_add(work);
        while progress.generated < stop {
            if self.next < self.layer.len() {
                if let Some(branch) = self.expand(progress) {
                    return Some(self.moves(branch));
                }
                continue;
            }
            let Some(best) = self.scores.iter().copied().min() else {
                return Some(Vec::new());
            };
            let leader = self.scores.iter().take_while(|&&it| it != best).count();
            let branch = self.candidates[leader].branch;
            let node = &self.layer[branch.node()];
            let blank = self.guide.slides[usize::from(node.slide)].from.into();
            let cost = (self.candidates.iter()).fold(i32::MAX, |least, it| least.min(it.cost));
            if !self
                .lure
                .follow(self.trail.depth(), cost, &node.board, blank)
            {
                return Some(self.moves(branch));
            }
            self.descend(&self.select());
        }
        None
    }
}
