//! Boxes out of plan: those left where the coming steps of the packing order would cut them off.

use alloc::vec::Vec;

use crate::geometry::{Board, FAR, Motion, Square, SquareMap};
use crate::search::fess::plan::{FOR_GOOD, PackingOrder};
use crate::search::fess::tables::Tables;
use crate::search::fess::tuning::MOST_ZONE_ENTRIES;
use crate::search::fess::workspace::Scratch;
use crate::work;

/// The floor that the coming steps of the order cut off from the later ones.
struct Zone {
    contains: SquareMap<bool>,
    /// The pushes from the zone to each square, among the boxes that are placed by then.
    distances: Option<SquareMap<u16>>,
}

/// A zone for each number of steps achieved.
pub(crate) struct Zones(Vec<Zone>);

impl Zones {
    pub(crate) fn new(
        Tables { board, live, .. }: &Tables,
        scratch: &mut Scratch,
        order: &PackingOrder,
    ) -> Self {
        let Scratch {
            lone_box,
            blocks,
            work,
            ..
        } = scratch;
        let mut zones: Vec<Zone> = Vec::new();
        if order.steps.len() * board.len() > MOST_ZONE_ENTRIES {
            return Self(zones);
        }
        let squares = order.squares();
        let mut is_filled = board.map(false);
        for (at, step) in order
            .steps
            .iter()
            .enumerate()
            .take(squares.len().saturating_sub(1))
        {
            is_filled[step.square] |= step.until == FOR_GOOD;
            lone_box.set_walls(board, blocks, |square| is_filled[square]);
            *work += work::SET_WALLS.of(board.len())
                + lone_box.spread(board, Motion::Pull, &squares[at + 1..]);
            let contains = board.map_with(|square| {
                live[square] && !is_filled[square] && lone_box.distance(square) == FAR
            });
            zones.push(Zone {
                contains,
                distances: None,
            });
        }
        // Each step takes the zone of the next change, so that boxes leave before a door closes.
        let mut coming = None;
        for zone in zones.iter_mut().rev() {
            let own = zone.contains.clone();
            match &mut coming {
                Some((last, next)) if *last == own => zone.contains = SquareMap::clone(next),
                Some((last, next)) => {
                    *next = core::mem::replace(last, own);
                    zone.contains = next.clone();
                }
                None => coming = Some((own.clone(), own)),
            }
        }
        Self(zones)
    }

    /// How many of `boxes` are out of plan once `packed` steps are achieved.
    #[inline]
    pub(crate) fn count(&self, packed: u16, boxes: impl IntoIterator<Item = Square>) -> u16 {
        let zone = self.0.get(usize::from(packed));
        zone.map_or(0, |zone| {
            boxes.into_iter().filter(|&at| zone.contains[at]).count() as u16
        })
    }

    pub(crate) fn distances(
        &mut self,
        board: &Board,
        scratch: &mut Scratch,
        order: &PackingOrder,
        packed: u16,
    ) -> Option<&SquareMap<u16>> {
        let Zone {
            contains,
            distances,
        } = self.0.get_mut(usize::from(packed))?;
        let Scratch {
            lone_box,
            blocks,
            work,
            ..
        } = scratch;
        Some(distances.get_or_insert_with(|| {
            let done = usize::from(packed).max(order.front);
            let placed = order.steps[..done].iter().filter(|step| step.until >= done);
            let is_placed = board.marks(&placed.map(|step| step.square).collect::<Vec<_>>());
            let sources: Vec<Square> = board.squares().filter(|&square| contains[square]).collect();
            lone_box.set_walls(board, blocks, |square| is_placed[square]);
            *work +=
                work::SET_WALLS.of(board.len()) + lone_box.spread(board, Motion::Push, &sources);
            lone_box.distances(board)
        }))
    }
}
