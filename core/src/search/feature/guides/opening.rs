//! Moving the boxes to an open position, which the opposite search can then aim for.

use super::{Features, Guide, Key, Sketch};
use crate::geometry::{FAR, Layout, Motion, Square, SquareMap};
use crate::kit::mix::mix;
use crate::level::Direction;
use crate::search::feature::children::Child;
use crate::search::feature::matcher::Matcher;
use crate::search::feature::menu::Menu;
use crate::search::feature::site::{Scene, Site};
use crate::search::feature::terrain::Terrain;

/// How to measure the distance that the boxes have come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spread {
    /// By a matching to where they set out.
    Matched,
    /// By the sum over all pairs of a box and a goal, which sends them to the far corners.
    Summed,
}

enum Measure {
    Matched(Matcher),
    Summed(SquareMap<u32>),
}

/// Seeks one region of floor, uncut links, boxes that can move (`awkward` counts the others), and
/// then a great `distance` from the goals.
pub(crate) struct Opening {
    motion: Motion,
    measure: Measure,
}

impl Opening {
    pub(crate) fn new(site: &mut Site, motion: Motion, spread: Spread, seed: u64) -> Self {
        let terrain = &mut site.terrain;
        let measure = match spread {
            Spread::Matched => {
                let goals = terrain.board.goals().to_vec();
                Measure::Matched(Matcher::new(terrain, Motion::Push, &goals))
            }
            Spread::Summed => Measure::Summed(remoteness(terrain, seed)),
        };
        Self { motion, measure }
    }

    #[inline]
    fn is_stuck(&self, sketch: Sketch, square: Square) -> bool {
        let is_free = |way: Direction| sketch.is_free(sketch.board.next(square, way));
        sketch.has_box(square)
            && match self.motion {
                Motion::Pull => !sketch.has_run_up(square),
                Motion::Push => {
                    !sketch.board.is_goal(square)
                        && !Direction::ALL
                            .into_iter()
                            .any(|way| is_free(way) && is_free(way.opposite()))
                }
            }
    }
}

/// For each square, the pushes to each goal that it can reach, summed over a sample of the goals.
pub(super) fn remoteness(terrain: &mut Terrain, seed: u64) -> SquareMap<u32> {
    /// The most distances to work out.
    const EFFORT: usize = 100_000;
    /// Each sum grows by up to this much, so that different seeds find different positions.
    const JITTER_PERCENT: u64 = 21;
    let board = &terrain.board;
    let mut sums = board.map(0);
    let stride = (board.goals().len() * board.len()).div_ceil(EFFORT).max(1);
    for &goal in board.goals().iter().step_by(stride) {
        let distances = terrain.rows.by(board, Motion::Pull, goal).iter();
        for (sum, &distance) in sums
            .iter_mut()
            .zip(distances)
            .filter(|(_, distance)| **distance != FAR)
        {
            *sum += u32::from(distance);
        }
    }

    for (square, sum) in sums.iter_mut().enumerate() {
        *sum += (u64::from(*sum) * (mix(mix(seed) ^ square as u64) % JITTER_PERCENT) / 100) as u32;
    }
    sums
}

impl Guide for Opening {
    fn motion(&self) -> Motion {
        self.motion
    }

    fn watches_rooms(&self) -> bool {
        true
    }

    fn assess(&mut self, terrain: &mut Terrain, scene: &Scene, features: Features) -> Features {
        let layout = &scene.layout;
        let sketch = Sketch {
            board: &terrain.board,
            layout,
            extra: Square::WALL,
        };
        let awkward = layout
            .boxes()
            .iter()
            .filter(|&&square| self.is_stuck(sketch, square))
            .count() as u16;
        let distance = match &mut self.measure {
            Measure::Matched(matcher) => matcher.load(layout, &mut terrain.work),
            Measure::Summed(sums) => layout
                .boxes()
                .iter()
                .fold(0, |sum, &square| sums[square].saturating_add(sum)),
        };
        Features {
            awkward,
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
        if let Measure::Matched(matcher) = &mut self.measure {
            matcher.lift(from, &mut terrain.work);
        }
        let change = |square| {
            Sketch::change(&terrain.board, layout, square, |sketch, at| {
                self.is_stuck(sketch, at)
            })
        };
        let awkward = lifted.awkward.saturating_add_signed(-change(from));
        for Child { haul, features, .. } in children.iter_mut() {
            features.awkward = awkward.saturating_add_signed(change(haul.to));
            features.distance = match &self.measure {
                Measure::Matched(matcher) => matcher.with(haul.to),
                Measure::Summed(sums) => {
                    (lifted.distance - sums[from]).saturating_add(sums[haul.to])
                }
            };
        }
        terrain.work += 5 * children.len() as u64;
    }

    fn rank(&self, features: &Features) -> u64 {
        let awkward = if features.regions == 1 {
            features.awkward
        } else {
            0
        };
        Key::default()
            .low(features.regions, 11)
            .low(features.cuts, 9)
            .low(awkward, 11)
            .high(features.distance, 28)
            .0
    }

    fn cell(&self, features: &Features) -> u64 {
        Key::default()
            .low(features.regions, 16)
            .low(features.cuts, 16)
            .0
    }

    fn advise(&mut self, menu: &mut Menu) {
        let bar = menu.parent_rank;
        menu.advise_best(|child| child.rank < bar && !child.is_known);
    }
}
