//! Where boxes must not be left as a plan goes on.

use alloc::vec::Vec;

use crate::geometry::{FAR, Motion, Square, SquareMap};
use crate::search::feature::plan::{FOR_GOOD, Plan};
use crate::search::feature::terrain::Terrain;

/// Plans whose steps times the squares exceed this do without zones.
const MOST_ENTRIES: usize = 150_000;

/// The floor that the coming steps of a plan cut off from the later ones.
pub(super) struct Zone {
    pub(super) contains: SquareMap<bool>,
    /// The pushes from the zone to each square, among the boxes that are placed by then.
    distances: Option<SquareMap<u16>>,
}

/// A zone for each number of steps achieved.
pub(super) struct Zones(Vec<Zone>);

impl Zones {
    pub(super) fn new(terrain: &mut Terrain, plan: &Plan) -> Self {
        let Terrain {
            board,
            lone_box,
            blocks,
            live,
            work,
            ..
        } = terrain;
        let mut zones: Vec<Zone> = Vec::new();
        if plan.steps.len() * board.len() > MOST_ENTRIES {
            return Self(zones);
        }
        let squares: Vec<Square> = plan.steps.iter().map(|step| step.square).collect();
        let mut is_filled = board.map(false);
        for (at, step) in plan
            .steps
            .iter()
            .enumerate()
            .take(squares.len().saturating_sub(1))
        {
            is_filled[step.square] |= step.until == FOR_GOOD;
            lone_box.set_walls(board, blocks, |square| is_filled[square]);
            *work +=
                4 * board.len() as u64 + lone_box.spread(board, Motion::Pull, &squares[at + 1..]);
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

    #[inline]
    pub(super) fn at(&self, packed: u16) -> Option<&Zone> {
        self.0.get(usize::from(packed))
    }

    pub(super) fn distances(
        &mut self,
        terrain: &mut Terrain,
        plan: &Plan,
        packed: u16,
    ) -> Option<&SquareMap<u16>> {
        let Zone {
            contains,
            distances,
        } = self.0.get_mut(usize::from(packed))?;
        let Terrain {
            board,
            lone_box,
            blocks,
            work,
            ..
        } = terrain;
        Some(distances.get_or_insert_with(|| {
            let done = usize::from(packed).max(plan.front);
            let placed = plan.steps[..done].iter().filter(|step| step.until >= done);
            let is_placed = board.marks(&placed.map(|step| step.square).collect::<Vec<_>>());
            let sources: Vec<Square> = board.squares().filter(|&square| contains[square]).collect();
            lone_box.set_walls(board, blocks, |square| is_placed[square]);
            *work += 4 * board.len() as u64 + lone_box.spread(board, Motion::Push, &sources);
            lone_box.distances(board)
        }))
    }
}
