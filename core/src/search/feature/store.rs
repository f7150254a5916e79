//! The positions that a team's lanes have reached, in one table so that the lanes can meet.

use alloc::{vec, vec::Vec};

use crate::geometry::{Board, Layout, MacroMove, Motion, Square};
use crate::kit::arena::Arena;
use crate::kit::bits;
use crate::kit::budget::{Budget, OutOfMemory};
use crate::kit::index::HashIndex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NodeId(u32);

/// Whose node it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    /// The start, or a solved position: every lane of its direction grows from there.
    Origin,
    /// Nobody's: the position is dead.
    Dead,
    Lane(u16),
}

/// How a position was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Link {
    pub(super) parent: NodeId,
    pub(super) haul: MacroMove,
    /// Whether the box then vanished. Only the search for a plan does that.
    pub(super) is_removal: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// Of the boxes, and of the squares on which boxes have vanished; not of the player.
    pub(super) hash: u64,
    /// The best rank on the path from the root, and the cell in which that was.
    pub(super) best_rank: u64,
    pub(super) cell: u32,
    pub(super) link: Option<Link>,
    /// The name of the player's region.
    pub(super) player: Square,
    pub(super) motion: Motion,
    pub(super) owner: Owner,
}

#[derive(Debug)]
pub(super) struct Store {
    nodes: Arena<Node>,
    boxes: Arena<u32>,
    index: HashIndex,
    scratch: Vec<u32>,
}

impl Store {
    pub(super) fn new(board: &Board, budget: &Budget) -> Self {
        let words = bits::words_for(board.len());
        Self {
            nodes: Arena::new(1, budget),
            boxes: Arena::new(words, budget),
            index: HashIndex::new(budget),
            scratch: vec![0; words],
        }
    }

    /// After an error the store must not be added to again.
    pub(super) fn add(&mut self, node: Node, layout: &Layout) -> Result<NodeId, OutOfMemory> {
        self.scratch.fill(0);
        layout
            .boxes()
            .iter()
            .for_each(|square| bits::insert(&mut self.scratch, square.index()));
        self.boxes.push(&self.scratch)?;
        let id = self.nodes.push(&[node])?;
        self.index.insert(node.hash, id)?;
        Ok(NodeId(id))
    }

    /// A node with this hash that `accepts` takes. Equal hashes are trusted: the lanes are
    /// incomplete anyway, and every solution is replayed.
    #[inline]
    pub(super) fn find(&self, hash: u64, mut accepts: impl FnMut(&Node) -> bool) -> Option<NodeId> {
        self.index
            .find(hash, |id| {
                self.nodes[id].hash == hash && accepts(&self.nodes[id])
            })
            .map(NodeId)
    }

    #[inline]
    pub(super) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }

    pub(super) fn boxes(&self, id: NodeId) -> impl Iterator<Item = Square> + '_ {
        bits::members(self.boxes.get(id.0)).map(Square::new)
    }

    /// The links from `id` back to its root.
    pub(super) fn path(&self, id: NodeId) -> impl Iterator<Item = Link> + '_ {
        core::iter::successors(self.node(id).link, |link| self.node(link.parent).link)
    }
}
