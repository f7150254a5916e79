//! Heading for a given position.

use alloc::vec::Vec;

use super::{Features, Guide, Key, Sketch};
use crate::geometry::{Layout, Motion, Square, SquareMap};
use crate::level::Direction;
use crate::search::feature::children::Child;
use crate::search::feature::matcher::{Matcher, NO_WAY};
use crate::search::feature::menu::Menu;
use crate::search::feature::site::{Scene, Site};
use crate::search::feature::store::NodeId;
use crate::search::feature::terrain::Terrain;

/// What to put first on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Approach {
    /// Few regions, then boxes on target squares, then few awkward ones. It suits an open target.
    Careful,
    /// The matching distance.
    Straight,
}

/// `placed` counts the boxes on target squares and `distance` is the matching distance. `awkward`
/// counts the other boxes that are hemmed in, and the empty target squares that are. `strays` is 1
/// if the target is out of reach.
pub(crate) struct Target {
    motion: Motion,
    approach: Approach,
    squares: Vec<Square>,
    is_target: SquareMap<bool>,
    matcher: Matcher,
}

impl Target {
    /// Heads for a node of the opposite direction, or else for where that direction sets out.
    pub(crate) fn new(
        site: &mut Site,
        motion: Motion,
        node: Option<NodeId>,
        approach: Approach,
    ) -> Self {
        let squares = node.map_or_else(
            || motion.targets(site.board()).to_vec(),
            |node| site.store.boxes(node).collect(),
        );
        let matcher = Matcher::new(&mut site.terrain, motion, &squares);
        Self {
            motion,
            approach,
            is_target: site.board().marks(&squares),
            squares,
            matcher,
        }
    }

    #[inline]
    fn is_awkward(&self, sketch: Sketch, square: Square) -> bool {
        match (sketch.has_box(square), self.is_target[square], self.motion) {
            (true, false, Motion::Push) => !sketch
                .board
                .neighbours(square)
                .into_iter()
                .all(|next| sketch.is_free(next)),
            (true, false, Motion::Pull) | (false, true, Motion::Push) => !sketch.has_run_up(square),
            _ => false,
        }
    }

    /// Whether the box on `square` is off target and fills a 2×2 block with walls and boxes.
    #[inline]
    fn is_lost(&self, sketch: Sketch, square: Square) -> bool {
        let board = sketch.board;
        let is_full = |ways| sketch.layout.full_block(board, square, ways).is_some();
        let mut corners = [Direction::Left, Direction::Right]
            .into_iter()
            .flat_map(|across| across.across().map(|down| (across, down)));
        self.motion == Motion::Push
            && board.is_goal(square)
            && !self.is_target[square]
            && corners.any(is_full)
    }
}

impl Guide for Target {
    fn motion(&self) -> Motion {
        self.motion
    }

    fn watches_rooms(&self) -> bool {
        false
    }

    fn assess(&mut self, terrain: &mut Terrain, scene: &Scene, features: Features) -> Features {
        let layout = &scene.layout;
        let sketch = Sketch {
            board: &terrain.board,
            layout,
            extra: Square::WALL,
        };
        let distance = self.matcher.load(layout, &mut terrain.work);
        let suspects = layout.boxes().iter().chain(&self.squares);
        Features {
            placed: layout
                .boxes()
                .iter()
                .filter(|&&square| self.is_target[square])
                .count() as u16,
            awkward: suspects
                .filter(|&&square| self.is_awkward(sketch, square))
                .count() as u16,
            strays: u16::from(
                layout
                    .boxes()
                    .iter()
                    .any(|&square| self.is_lost(sketch, square)),
            ),
            distance,
            ..features
        }
    }

    fn score(
        &mut self,
        terrain: &mut Terrain,
        layout: &Layout,
        from: Square,
        lifted: Features,
        children: &mut [Child],
    ) {
        self.matcher.lift(from, &mut terrain.work);
        let board = &terrain.board;
        let change = |square| {
            Sketch::change(board, layout, square, |sketch, at| {
                self.is_awkward(sketch, at)
            })
        };
        let awkward = lifted.awkward.saturating_add_signed(-change(from));
        let placed = lifted.placed - u16::from(self.is_target[from]);
        for Child { haul, features, .. } in children.iter_mut() {
            features.placed = placed + u16::from(self.is_target[haul.to]);
            features.distance = self.matcher.with(haul.to);
            features.strays |= u16::from(self.is_lost(
                Sketch {
                    board,
                    layout,
                    extra: haul.to,
                },
                haul.to,
            ));
            if self.approach == Approach::Careful {
                features.awkward = awkward.saturating_add_signed(change(haul.to));
            }
        }
        terrain.work += 5 * children.len() as u64;
    }

    fn rank(&self, features: &Features) -> u64 {
        let key = Key::default().low(features.strays > 0 || features.distance >= NO_WAY.into(), 1);
        match self.approach {
            Approach::Careful => {
                key.low(features.regions, 11)
                    .high(features.placed, 11)
                    .low(features.awkward, 12)
                    .low(features.distance, 24)
                    .0
            }
            Approach::Straight => {
                key.low(features.distance, 24)
                    .low(features.regions, 11)
                    .high(features.placed, 11)
                    .0
            }
        }
    }

    fn cell(&self, features: &Features) -> u64 {
        Key::default()
            .low(features.placed, 16)
            .low(features.regions, 16)
            .0
    }

    fn advise(&mut self, menu: &mut Menu) {
        let bar = menu.parent_rank;
        menu.advise_best(|child| child.rank < bar && !child.is_known);
    }
}
