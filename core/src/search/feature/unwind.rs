//! Turning the two paths that met into the player's moves.

use alloc::vec::Vec;

use super::children::Crossing;
use super::site::Site;
use super::store::{Link, NodeId};
use crate::geometry::{Layout, Motion, Square, Walker};
use crate::level::Direction;

/// Rebuilds the pushes and walks of a solution, a haul at a time.
pub(crate) struct Unwinder {
    /// The hauls still to be played, the next one last.
    links: Vec<Link>,
    layout: Layout,
    player: Square,
    walker: Walker,
    moves: Vec<Direction>,
}

impl Unwinder {
    pub(super) fn new(site: &Site, node: NodeId, crossing: Crossing) -> Self {
        let (board, store) = (site.board(), &site.store);
        let last = Link {
            parent: node,
            haul: crossing.haul,
            is_removal: false,
        };
        let own: Vec<Link> = core::iter::once(last).chain(store.path(node)).collect();
        let other: Vec<Link> = store.path(crossing.other).collect();
        let (pushed, pulled) = match store.node(node).motion {
            Motion::Push => (own, other),
            Motion::Pull => (other, own),
        };
        let mut layout = Layout::new(board);
        layout.load(board, board.starts().iter().copied());
        let links = pulled.into_iter().rev().chain(pushed).collect();
        Self {
            links,
            layout,
            player: board.player(),
            walker: Walker::new(board),
            moves: Vec::new(),
        }
    }

    /// The moves, once every haul has been played.
    pub(crate) fn finished(&mut self) -> Option<Vec<Direction>> {
        self.links
            .is_empty()
            .then(|| core::mem::take(&mut self.moves))
    }

    /// Plays the next haul. It fails only if two positions had the same hash.
    pub(crate) fn advance(&mut self, site: &mut Site) -> Option<()> {
        let Link { parent, haul, .. } = self.links.pop()?;
        site.stage(parent, None);
        let motion = site.store.node(parent).motion;
        let Site {
            terrain,
            scene,
            generator,
            ..
        } = site;
        let board = &terrain.board;
        let side = scene.movable_side(board, motion, haul.from, |_| true)?;
        scene.layout.remove(board, haul.from);
        terrain.work += generator.hauler.explore(
            board,
            &scene.layout,
            motion,
            (haul.from, side),
            &terrain.live,
        );
        scene.layout.add(board, haul.from);
        for push in generator.hauler.pushes(motion, haul)? {
            terrain.work += 20;
            self.walker
                .push(board, &mut self.layout, self.player, push, &mut self.moves)?;
            self.player = push.square;
        }
        Some(())
    }
}
