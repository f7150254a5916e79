//! The pattern tables' part in a beam: each node's ranks, kept beside the nodes.

use alloc::vec::Vec;
use core::{array, iter, mem};

use super::guide::at;
use crate::tiles::entries::follow;
use crate::tiles::search::{VIEWS, plan::Plan};
use crate::tiles::{Board, Heuristic, Size};

const CELLS: usize = Size::MAX_TABLE_CELLS;

/// A placement's rank and its [note](crate::tiles::PatternTable::note).
#[derive(Clone, Copy, Default)]
struct LookUp {
    rank: u32,
    note: u8,
}

/// What a move changes: in each view, the look-up of the table whose tile moves.
#[derive(Clone, Copy, Default)]
pub(super) struct Probe {
    ranks: [u32; VIEWS],
    notes: [u8; VIEWS],
    slots: [u8; VIEWS],
}

pub(super) struct Tables {
    heuristic: Heuristic,
    plan: Plan<CELLS>,
    /// One for each table, and one for the tiles in none.
    slots: usize,
    /// By node and slot, for this layer and the next.
    layer: Vec<[LookUp; VIEWS]>,
    next: Vec<[LookUp; VIEWS]>,
}

impl Tables {
    /// `None` if there are no tables.
    pub(super) fn new(heuristic: &Heuristic, board: &Board) -> Option<Self> {
        let slots = Some(heuristic.tables().len()).filter(|&count| count > 0)? + 1;
        let mut layer = alloc::vec![[LookUp::default(); VIEWS]; slots];
        for (view, slot, rank, note) in heuristic.look_ups(board) {
            layer[slot][view] = LookUp { rank, note };
        }
        Some(Self {
            heuristic: heuristic.clone(),
            plan: Plan::new(heuristic),
            slots,
            layer,
            next: Vec::new(),
        })
    }

    /// What a node adds to a layer.
    pub(super) fn bytes_a_node(heuristic: &Heuristic) -> usize {
        (heuristic.tables().len() + 1) * size_of::<[LookUp; VIEWS]>()
    }

    /// Ranks the move `slide` from `board`, which is that of the node `parent`, and asks for the
    /// entries. They are [read](Self::read) later, so that many cache misses overlap.
    #[inline(always)]
    pub(super) fn probe(&self, parent: usize, board: &[u8], slide: u16) -> Probe {
        let Some(board) = board.first_chunk() else {
            return Probe::default();
        };
        let slide = self.plan.slide(slide as u8);
        let tile = usize::from(*at(board, slide.from)) % CELLS;
        let slots = self.plan.slots[tile];
        let old: [_; VIEWS] =
            array::from_fn(|view| self.layer[parent * self.slots + usize::from(slots[view])][view]);
        let ranks = self
            .plan
            .ranks_after(old.map(|it| it.rank), board, tile, slide);
        for (slot, rank) in iter::zip(slots, ranks) {
            if let Some(table) = self.heuristic.tables().get(usize::from(slot)) {
                table.entries.prefetch(table.encoding(), rank as usize);
            }
        }
        Probe {
            ranks,
            notes: old.map(|it| it.note),
            slots,
        }
    }

    /// Brings the notes of `probe` up to date, and returns how many more moves the tables ask for
    /// than the change in Manhattan distance, in all views together.
    #[inline(always)]
    pub(super) fn read(&self, probe: &mut Probe, manhattan: i8) -> i32 {
        let mut detours = 0;
        for view in 0..VIEWS {
            if let Some(table) = self.heuristic.tables().get(usize::from(probe.slots[view])) {
                let entry = table
                    .entries
                    .get(table.encoding(), probe.ranks[view] as usize);
                let (note, rise) = follow(table.encoding(), probe.notes[view], entry, manhattan);
                probe.notes[view] = note;
                detours += rise - i32::from(manhattan);
            }
        }
        detours
    }

    /// Adds a child of `parent` to the next layer.
    #[inline(always)]
    pub(super) fn keep(&mut self, parent: usize, probe: &Probe) {
        let start = self.next.len();
        self.next
            .extend_from_slice(&self.layer[parent * self.slots..][..self.slots]);
        for view in 0..VIEWS {
            let (rank, note) = (probe.ranks[view], probe.notes[view]);
            self.next[start + usize::from(probe.slots[view])][view] = LookUp { rank, note };
        }
    }

    pub(super) fn descend(&mut self) {
        mem::swap(&mut self.layer, &mut self.next);
        self.next.clear();
    }
}
