//! IDA*, arranged so that the processor is never left waiting.
//!
//! The textbook recursion stalls twice at every node: on a table entry that is not in the cache,
//! and on a branch that depends on it. This search is depth-first over *batches* of nodes instead.
//! It lists all the moves of a batch, ranks them all, reads all their entries, and then writes
//! every child but counts only those within the bound. No loop has a branch to guess, so many
//! look-ups are under way at once. The survivors form the next layer of an explicit stack, which
//! also lets the search pause.

mod plain;
pub(super) mod plan;

use alloc::{boxed::Box, vec, vec::Vec};
use core::{array, iter};

use super::encoding::{AnyEncoding, Encoding, Nibble};
use super::entries::follow;
use super::routes::EXITS;
use super::{Board, Estimate, Heuristic, PatternTable, Size};
use plan::Plan;

/// The board as it stands, and its mirror image. Without a valid image, the second view has no
/// tables and gives the Manhattan distance.
pub(super) const VIEWS: usize = 2;

/// Within these limits a node is one cache line. The tiles in no table take a slot too.
const SMALL_CELLS: usize = 16;
const SMALL_WIDTH: usize = 4;
const SMALL_SLOTS: usize = 4;
const _: () = assert!(size_of::<Node<SMALL_CELLS, SMALL_SLOTS>>() == 64);

/// Larger batches run faster, but explore more beside the path to the goal in the last iteration.
/// So their size follows the nodes generated so far.
const LEAST_BATCH: u64 = 16;
const MOST_BATCH: u64 = 256;
const NODES_A_BATCH_SLOT: u64 = 1024;

/// Near the root, the nodes that look closest to the goal go first, which shortens the last
/// iteration to less than half. Further down, sorting costs more than it saves.
const ORDERED_DEPTH: usize = 16;

/// What a search has done so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    pub(super) expanded: u64,
    pub(super) generated: u64,
    /// The length of the solutions now looked for. There is no shorter one.
    pub(super) bound: usize,
}

pub(super) trait Search: Send {
    /// Generates about `work` nodes, and returns the tiles to slide if it meets the goal.
    fn step(&mut self, work: u64) -> Option<Vec<u8>>;

    fn progress(&self) -> Progress;
}

pub(super) fn start(heuristic: &Heuristic, board: &Board, estimate: &Estimate) -> Box<dyn Search> {
    const MOST: usize = Size::MAX_TABLE_CELLS;
    let (size, tables) = (board.size(), heuristic.tables().len());
    if !size.takes_tables() {
        Box::new(plain::Plain::new(heuristic.goal(), board, estimate.value()))
    } else if size.cells() <= SMALL_CELLS && size.width() <= SMALL_WIDTH && tables < SMALL_SLOTS {
        Box::new(Ida::<SMALL_CELLS, SMALL_SLOTS>::new(
            heuristic, board, estimate,
        ))
    } else {
        Box::new(Ida::<MOST, MOST>::new(heuristic, board, estimate))
    }
}

/// Indices into its arrays are taken modulo their lengths, which is cheaper than a bounds check.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Node<const CELLS: usize, const SLOTS: usize> {
    board: [u8; CELLS],
    ranks: [[u32; SLOTS]; VIEWS],
    /// See [`PatternTable::note`].
    notes: [[u8; SLOTS]; VIEWS],
    /// The bound, less the moves made and each view's estimate.
    slack: [i16; VIEWS],
    /// The index in the layer above.
    parent: u16,
    /// The state of the automaton that says which moves to try.
    junction: u16,
}

#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Move {
    /// The index of a node in its layer.
    parent: u16,
    slide: u8,
    /// The automaton's state after it.
    junction: u16,
}

/// What a move changes in the table of the tile moved, in each view.
#[derive(Clone, Copy, Default)]
struct Probe {
    ranks: [u32; VIEWS],
    slots: [u8; VIEWS],
    entries: [u8; VIEWS],
    /// The change in Manhattan distance.
    manhattan: i8,
}

/// The surviving children of one batch.
#[derive(Clone, Default)]
struct Layer<const CELLS: usize, const SLOTS: usize> {
    nodes: Vec<Node<CELLS, SLOTS>>,
    /// The nodes from here on are scratch.
    end: usize,
    /// The first node not yet expanded.
    next: usize,
}

struct Ida<const CELLS: usize, const SLOTS: usize> {
    heuristic: Heuristic,
    is_all_nibbles: bool,
    plan: Plan<CELLS>,
    /// One for each depth up to the bound; the first holds the root.
    layers: Vec<Layer<CELLS, SLOTS>>,
    depth: usize,
    moves: Vec<Move>,
    probes: Vec<Probe>,
    progress: Progress,
}

impl<const CELLS: usize, const SLOTS: usize> Ida<CELLS, SLOTS> {
    fn new(heuristic: &Heuristic, board: &Board, estimate: &Estimate) -> Self {
        let (bound, tables) = (estimate.value(), heuristic.tables());
        let shares = [
            &estimate.direct[..],
            estimate.mirrored.as_deref().unwrap_or_default(),
        ];
        let mut root = Node {
            board: array::from_fn(|cell| *board.tiles().get(cell).unwrap_or(&0)),
            ranks: [[0; SLOTS]; VIEWS],
            notes: [[0; SLOTS]; VIEWS],
            slack: shares.map(|shares| (bound - estimate.total(shares)) as i16),
            parent: 0,
            junction: board.blank() as u16,
        };
        for (view, slot, rank, note) in heuristic.look_ups(board) {
            (root.ranks[view][slot], root.notes[view][slot]) = (rank, note);
        }
        let mut layers = vec![Layer::default(); bound + 1];
        layers[0] = Layer {
            nodes: vec![root],
            end: 1,
            next: 0,
        };
        Self {
            heuristic: heuristic.clone(),
            is_all_nibbles: tables.iter().all(|table| table.encoding() == Nibble.any()),
            plan: Plan::new(heuristic),
            layers,
            depth: 0,
            moves: vec![Move::default(); EXITS * MOST_BATCH as usize],
            probes: vec![Probe::default(); EXITS * MOST_BATCH as usize],
            progress: Progress {
                bound,
                ..Progress::default()
            },
        }
    }

    /// Starts the next iteration. All solutions have the same parity, so it allows two more moves.
    fn deepen(&mut self) {
        self.progress.bound += 2;
        self.layers
            .resize_with(self.progress.bound + 1, Layer::default);
        let top = &mut self.layers[0];
        top.next = 0;
        top.nodes[0].slack = top.nodes[0].slack.map(|slack| slack.saturating_add(2));
    }

    /// Expands the next batch of the current layer, and goes down to the children.
    fn expand(&mut self) {
        let count = self.list_moves();
        self.progress.generated += count as u64;
        // The default encoding gets a loop of its own, with no test of the encoding in it.
        if self.is_all_nibbles {
            self.make_moves(count, |_| Nibble.any());
        } else {
            self.make_moves(count, PatternTable::encoding);
        }
        self.depth += 1;
    }

    /// Lists the moves from each node of the batch, and returns their number.
    #[inline(never)]
    fn list_moves(&mut self) -> usize {
        let layer = &mut self.layers[self.depth];
        let size = (self.progress.generated / NODES_A_BATCH_SLOT).clamp(LEAST_BATCH, MOST_BATCH);
        let batch = layer.next..layer.end.min(layer.next + size as usize);
        layer.next = batch.end;
        self.progress.expanded += batch.len() as u64;
        let (junctions, moves, mut count) = (&*self.heuristic.junctions, &mut self.moves[..], 0);
        for (node, parent) in iter::zip(&layer.nodes[batch.clone()], batch.start as u16..) {
            let exits = &junctions[usize::from(node.junction)];
            for (exit, slot) in moves[count..count + EXITS].iter_mut().enumerate() {
                *slot = Move {
                    parent,
                    slide: exits.slides[exit],
                    junction: exits.next[exit],
                };
            }
            count += usize::from(exits.count);
        }
        count
    }

    /// Fills the layer below with the results of the first `count` moves that are within the bound.
    #[inline(never)]
    fn make_moves(
        &mut self,
        count: usize,
        encoding: impl Fn(&PatternTable<AnyEncoding>) -> AnyEncoding,
    ) {
        let (above, below) = self.layers.split_at_mut(self.depth + 1);
        let (parents, layer) = (&above[self.depth].nodes[..], &mut below[0]);
        if layer.nodes.len() < count {
            layer.nodes.resize(count, parents[0]);
        }
        let (plan, tables) = (&self.plan, self.heuristic.tables());
        let (moves, probes) = (&self.moves[..count], &mut self.probes[..count]);

        // 1. In each view, rank the placement of the one table whose tile moves.
        for (origin, probe) in iter::zip(moves, &mut *probes) {
            let parent = &parents[usize::from(origin.parent)];
            let slide = plan.slide(origin.slide);
            let (from, to) = (
                usize::from(slide.from) % CELLS,
                usize::from(slide.to) % CELLS,
            );
            let tile = usize::from(parent.board[from]) % CELLS;
            let slots = plan.slots[tile];
            let ranks = array::from_fn(|view| parent.ranks[view][usize::from(slots[view]) % SLOTS]);
            probe.ranks = plan.ranks_after(ranks, &parent.board, tile, slide);
            probe.manhattan = plan.distances[tile][to] - plan.distances[tile][from];
            probe.slots = slots;
            for (slot, rank) in iter::zip(slots, probe.ranks) {
                if let Some(table) = tables.get(usize::from(slot)) {
                    table.entries.prefetch(encoding(table), rank as usize);
                }
            }
        }

        // 2. Read the entries. The loop does nothing else, so that its cache misses overlap.
        for probe in &mut *probes {
            for view in 0..VIEWS {
                if let Some(table) = tables.get(usize::from(probe.slots[view])) {
                    probe.entries[view] = table
                        .entries
                        .get(encoding(table), probe.ranks[view] as usize);
                }
            }
        }

        // 3. Write every child, but count only those within the bound.
        let (children, mut kept) = (&mut layer.nodes[..], 0);
        for (&origin, probe) in iter::zip(moves, &*probes) {
            let (parent, child) = (&parents[usize::from(origin.parent)], &mut children[kept]);
            let slide = plan.slide(origin.slide);
            let (from, to) = (
                usize::from(slide.from) % CELLS,
                usize::from(slide.to) % CELLS,
            );
            *child = *parent;
            (child.board[from], child.board[to]) = (0, parent.board[from]);
            (child.parent, child.junction) = (origin.parent, origin.junction);
            let slack: [i32; VIEWS] = array::from_fn(|view| {
                let slot = usize::from(probe.slots[view]) % SLOTS;
                let (note, rise) = match tables.get(slot) {
                    Some(table) => follow(
                        encoding(table),
                        parent.notes[view][slot],
                        probe.entries[view],
                        probe.manhattan,
                    ),
                    None => (0, probe.manhattan.into()),
                };
                (child.ranks[view][slot], child.notes[view][slot]) = (probe.ranks[view], note);
                i32::from(parent.slack[view]) - 1 - rise
            });
            child.slack = slack.map(|slack| slack as i16);
            kept += usize::from(slack[0] | slack[1] >= 0);
        }
        (layer.next, layer.end) = (0, kept);
        if self.depth < ORDERED_DEPTH {
            layer.nodes[..kept].sort_by_key(|node| -node.slack[0].min(node.slack[1]));
        }
    }

    /// The way to the goal, if the current layer holds it.
    fn solution(&self) -> Option<Vec<u8>> {
        let (goal, layer) = (self.heuristic.goal().tiles(), &self.layers[self.depth]);
        let mut index = layer.nodes[..layer.end]
            .iter()
            .position(|node| node.board.starts_with(goal))?;
        let mut tiles = vec![0; self.depth];
        for (depth, tile) in tiles.iter_mut().enumerate().rev() {
            let node = &self.layers[depth + 1].nodes[index];
            index = node.parent.into();
            let blank = node.board.iter().position(|&tile| tile == 0)?;
            *tile = self.layers[depth].nodes[index].board[blank];
        }
        Some(tiles)
    }
}

impl<const CELLS: usize, const SLOTS: usize> Search for Ida<CELLS, SLOTS> {
    fn step(&mut self, work: u64) -> Option<Vec<u8>> {
        let stop = self.progress.generated.saturating_add(work);
        while self.progress.generated < stop {
            let layer = &self.layers[self.depth];
            if self.depth == self.progress.bound {
                if let Some(tiles) = self.solution() {
                    return Some(tiles);
                }
            } else if layer.next < layer.end {
                self.expand();
                continue;
            }
            match self.depth {
                0 => self.deepen(),
                _ => self.depth -= 1,
            }
        }
        None
    }

    fn progress(&self) -> Progress {
        self.progress
    }
}
