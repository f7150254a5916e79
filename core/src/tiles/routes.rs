//! Which moves are worth trying after which: an automaton that skips needless walks of the blank.
//!
//! What a walk does to the board does not depend on the tiles. So if two walks from the same cell
//! have the same effect, the longer is never needed, nor, at equal length, the later in a fixed
//! order: the first shortest solution in that order contains neither. A breadth-first search finds
//! all short needless walks, and an Aho-Corasick automaton recognises them (Taylor and Korf's
//! pruning, with a state for each start cell so that the board's edges count).

use alloc::vec::Vec;
use core::array;

use super::Size;
use super::size::members;
use crate::kit::{budget::Budget, checksum::checksum, index::HashIndex};

/// The most neighbours that a cell has.
pub(super) const EXITS: usize = 4;

/// Walks grow a move at a time until they are this long or this many. On a 4×4 board that halves
/// the search; two more moves would take four times as long to prepare, and save a further 7%.
const LONGEST_WALK: usize = 12;
const ENOUGH_WALKS: usize = 200_000;

/// The number of the slide onto `blank` from its `exit`th neighbour.
pub(super) fn slide_number(blank: usize, exit: usize) -> usize {
    EXITS * blank + exit
}

/// A state of the automaton. A search starts in the one whose index is the blank's cell.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(super) struct Junction {
    /// The [`slide_number`]s to try, which are the first `count`.
    pub(super) slides: [u8; EXITS],
    /// The state after each.
    pub(super) next: [u16; EXITS],
    pub(super) count: u8,
}

/// A walk that contains no needless one.
#[derive(Clone, Copy)]
struct Walk {
    /// Its effect: the cell where each cell's tile began.
    sources: [u8; Size::MAX_TABLE_CELLS],
    blank: u8,
    /// Whether a needless walk begins with it, so that the automaton must know it.
    is_state: bool,
    /// It without its last move, and without its first.
    parent: u32,
    suffix: u32,
    /// The walk that each exit leads to, or its longest known suffix.
    next: [u32; EXITS],
}

const NEEDLESS: u32 = u32::MAX;

pub(super) fn junctions(size: Size) -> Vec<Junction> {
    if !size.takes_tables() {
        return Vec::new();
    }
    let walks = walks(size);
    let (mut states, mut count) = (Vec::with_capacity(walks.len()), 0_u16);
    for walk in &walks {
        states.push(if walk.is_state {
            count
        } else {
            states[walk.suffix as usize]
        });
        count += u16::from(walk.is_state);
    }
    let junction = |walk: &Walk| {
        let mut junction = Junction::default();
        for (exit, &next) in walk
            .next
            .iter()
            .enumerate()
            .filter(|&(_, &next)| next != NEEDLESS)
        {
            let slot = usize::from(junction.count);
            junction.slides[slot] = slide_number(walk.blank.into(), exit) as u8;
            junction.next[slot] = states[next as usize];
            junction.count += 1;
        }
        junction
    };
    walks
        .iter()
        .filter(|walk| walk.is_state)
        .map(junction)
        .collect()
}

/// The walks from every cell, shortest first; the first are the empty ones.
fn walks(size: Size) -> Vec<Walk> {
    let neighbours: Vec<_> = (0..size.cells())
        .map(|cell| size.neighbours(cell))
        .collect();
    let (mut walks, mut index) = (Vec::new(), HashIndex::new(&Budget::new(usize::MAX)));
    let mut add_if_new = |walks: &mut Vec<Walk>, walk: Walk| {
        let hash = checksum(&walk.sources[..size.cells()]).wrapping_add(walk.blank.into());
        let is_same = |other: &Walk| (other.sources, other.blank) == (walk.sources, walk.blank);
        if index
            .find(hash, |other| is_same(&walks[other as usize]))
            .is_some()
        {
            return NEEDLESS;
        }
        // A walk left out of the index only hides its duplicates.
        _ = index.insert(hash, walks.len() as u32);
        walks.push(walk);
        walks.len() as u32 - 1
    };
    for blank in 0..size.cells() as u8 {
        let (sources, next) = (array::from_fn(|cell| cell as u8), [NEEDLESS; EXITS]);
        add_if_new(
            &mut walks,
            Walk {
                sources,
                blank,
                is_state: true,
                parent: 0,
                suffix: 0,
                next,
            },
        );
    }

    let mut start = 0;
    for length in 0..=LONGEST_WALK {
        let (end, may_grow) = (
            walks.len(),
            length < LONGEST_WALK && walks.len() < ENOUGH_WALKS,
        );
        for parent in start..end {
            let walk = walks[parent];
            for (exit, cell) in members(neighbours[usize::from(walk.blank)]).enumerate() {
                let mut next = match length {
                    0 => cell as u32,
                    _ => walks[walk.suffix as usize].next[exit],
                };
                if next != NEEDLESS && may_grow {
                    let (blank, parent, suffix) = (cell as u8, parent as u32, next);
                    let mut longer = Walk {
                        blank,
                        is_state: false,
                        parent,
                        suffix,
                        ..walk
                    };
                    longer.sources.swap(cell, walk.blank.into());
                    next = add_if_new(&mut walks, longer);
                    if next == NEEDLESS {
                        mark_as_state(&mut walks, parent);
                    }
                }
                walks[parent].next[exit] = next;
            }
        }
        start = end;
    }
    walks
}

/// Marks a walk and all its beginnings.
fn mark_as_state(walks: &mut [Walk], mut index: u32) {
    while let walk @ Walk {
        is_state: false, ..
    } = &mut walks[index as usize]
    {
        walk.is_state = true;
        index = walk.parent;
    }
}
