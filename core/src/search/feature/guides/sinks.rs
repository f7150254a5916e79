//! Backward search for a packing plan: pulling the boxes off the goals until they all vanish.
//!
//! A box vanishes when it is pulled onto a *sink*: an unused start in the largest group of those
//! that boxes can be pushed between. Pulls that remove nothing become the plan's parking steps.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::opening::remoteness;
use super::{Features, Guide, Key};
use crate::geometry::{FAR, Layout, MacroMove, Motion, Square, SquareMap};
use crate::search::feature::children::{Child, Health};
use crate::search::feature::menu::Menu;
use crate::search::feature::site::{Scene, Site};
use crate::search::feature::terrain::Terrain;

/// A box that stays in its room must go this many steps before it may vanish.
const LONG_WAY: u16 = 6;
/// The most squares to search in one position for a single purpose, counted as whole boards.
const MOST_SQUARES: usize = 40_000;

/// `strays` is the number of boxes left and `placed` those of them on goals. A greater `distance`
/// from the goals is better.
pub(crate) struct Sinks {
    remoteness: SquareMap<u32>,
    /// The goals at the end of dead ends, which can be emptied at any time and so may wait.
    is_hole: SquareMap<bool>,
    prefers_far_sinks: bool,
    /// Of the position assessed: the unused starts, the mask of the used ones, and the sinks.
    unused: Vec<Square>,
    used: u128,
    sinks: Vec<Square>,
    /// The sinks, or none if the player cannot reach them all.
    is_open_sink: SquareMap<bool>,
    /// The regions and cuts without each box.
    lifted: SquareMap<Features>,
}

impl Sinks {
    pub(crate) fn new(site: &mut Site, seed: u64) -> Self {
        let remoteness = remoteness(&mut site.terrain, seed);
        let board = site.board();
        let mut is_hole = board.map(false);
        let mut pending = board.goals().to_vec();
        while let Some(square) = pending.pop() {
            let around = board.neighbours(square);
            if board.is_goal(square)
                && !is_hole[square]
                && around
                    .iter()
                    .filter(|&&next| next.is_wall() || is_hole[next])
                    .count()
                    == 3
            {
                is_hole[square] = true;
                pending.extend(around);
            }
        }
        Self {
            remoteness,
            is_hole,
            prefers_far_sinks: seed % 2 == 1,
            unused: Vec::new(),
            used: 0,
            sinks: Vec::new(),
            is_open_sink: board.map(false),
            lifted: board.map(Features::default()),
        }
    }

    /// Groups the unused starts by mutual reach, with the boxes as walls, and keeps the largest.
    fn find_sinks(&mut self, terrain: &mut Terrain, layout: &Layout) {
        let Terrain {
            board,
            lone_box,
            blocks,
            work,
            ..
        } = terrain;
        lone_box.set_walls(board, blocks, |square| layout.has_box(square));
        *work += 4 * board.len() as u64;
        let mut left: Vec<Square> = self
            .unused
            .iter()
            .copied()
            .filter(|&start| layout.is_free(start))
            .collect();
        let mut largest = 0;
        self.sinks.clear();
        for _ in 0..MOST_SQUARES / board.len() {
            let Some(&first) = left.get(left.len() / 2).filter(|_| left.len() >= largest) else {
                break;
            };
            let mut group = left.clone();
            for motion in [Motion::Push, Motion::Pull] {
                *work += lone_box.spread(board, motion, &[first]);
                group.retain(|&start| lone_box.distance(start) != FAR);
            }
            left.retain(|start| group.binary_search(start).is_err());
            if group.len() > largest {
                largest = group.len();
                self.sinks.clear();
            }
            if group.len() == largest {
                self.sinks.extend(group);
            }
        }
    }

    /// Whether the box may vanish after `haul`.
    fn may_remove(&self, menu: &mut Menu, haul: MacroMove) -> bool {
        let terrain = &mut *menu.terrain;
        let is_far = terrain.rows.on_foot(&terrain.board, haul.from)[haul.to] >= LONG_WAY;
        let others = menu
            .layout
            .boxes()
            .iter()
            .copied()
            .filter(|&square| square != haul.from);
        (is_far || terrain.rooms.differ(haul.from, haul.to))
            && !menu.guards.pull.is_unmatched(
                others,
                self.used | start_bit(terrain, haul.to),
                &mut terrain.work,
            )
    }

    /// The squares from which a box could be pulled to a sink and vanish.
    fn launch_pads(&self, terrain: &mut Terrain) -> SquareMap<bool> {
        // The walls of the lone_box are still the boxes of the position assessed.
        let Terrain {
            board,
            lone_box,
            rows,
            work,
            ..
        } = terrain;
        *work += lone_box.spread(board, Motion::Push, &self.sinks);
        let mut pads = board.map_with(|square| lone_box.distance(square) != FAR);
        for &sink in self.sinks.iter().take(MOST_SQUARES / board.len()) {
            pads.iter_mut()
                .zip(rows.on_foot(board, sink).iter())
                .for_each(|(pad, &steps)| *pad &= steps >= LONG_WAY);
        }
        pads
    }
}

/// The bit of a start in a mask over the board's list of them.
fn start_bit(terrain: &Terrain, start: Square) -> u128 {
    let place = terrain.board.starts().binary_search(&start).ok();
    place
        .and_then(|place| 1_u128.checked_shl(place as u32))
        .unwrap_or(0)
}

impl Guide for Sinks {
    fn motion(&self) -> Motion {
        Motion::Pull
    }

    fn watches_rooms(&self) -> bool {
        true
    }

    fn is_planning(&self) -> bool {
        true
    }

    fn assess(&mut self, terrain: &mut Terrain, scene: &Scene, features: Features) -> Features {
        let is_used = terrain.board.marks(&scene.used_sinks);
        self.unused.clear();
        self.unused.extend(
            terrain
                .board
                .starts()
                .iter()
                .filter(|&&start| !is_used[start]),
        );
        self.used = scene
            .used_sinks
            .iter()
            .fold(0, |mask, &start| mask | start_bit(terrain, start));
        self.find_sinks(terrain, &scene.layout);
        self.is_open_sink.fill(false);
        if self
            .sinks
            .iter()
            .all(|&sink| scene.regions.reach().contains(sink))
        {
            self.sinks
                .iter()
                .for_each(|&sink| self.is_open_sink[sink] = true);
        }
        let boxes = scene.layout.boxes();
        Features {
            strays: boxes.len() as u16,
            placed: boxes
                .iter()
                .filter(|&&square| terrain.board.is_goal(square))
                .count() as u16,
            distance: boxes.iter().fold(0, |sum, &square| {
                self.remoteness[square].saturating_add(sum)
            }),
            ..features
        }
    }

    fn score(
        &mut self,
        terrain: &mut Terrain,
        _: &Layout,
        from: Square,
        mut lifted: Features,
        children: &mut [Child],
    ) {
        lifted.placed -= u16::from(terrain.board.is_goal(from));
        lifted.distance -= self.remoteness[from];
        self.lifted[from] = Features {
            strays: lifted.strays - 1,
            ..lifted
        };
        for Child { haul, features, .. } in children {
            features.placed = lifted.placed + u16::from(terrain.board.is_goal(haul.to));
            features.distance = lifted.distance.saturating_add(self.remoteness[haul.to]);
        }
    }

    /// If any box can vanish, keeps only one removal of each that can.
    fn winnow(&mut self, menu: &mut Menu) {
        let mut last_removed = Square::WALL;
        let len = menu.children.len();
        for at in (0..len).map(|at| {
            if self.prefers_far_sinks {
                len - 1 - at
            } else {
                at
            }
        }) {
            let haul = menu.children[at].haul;
            if haul.from != last_removed
                && self.is_open_sink[haul.to]
                && self.may_remove(menu, haul)
            {
                last_removed = haul.from;
                let child = &mut menu.children[at];
                // `awkward` keeps the regions that there would be if the box stayed on the sink.
                child.features = Features {
                    awkward: child.features.regions,
                    ..self.lifted[haul.from]
                };
                (child.is_removal, child.is_known, child.health) = (true, false, Health::Passed);
            }
        }
        if !last_removed.is_wall() {
            menu.children.retain(|child| child.is_removal);
        } else if self.used != 0 {
            let reachable =
                menu.terrain
                    .rows
                    .nearest(&menu.terrain.board, Motion::Push, &self.unused);
            menu.children
                .retain(|child| reachable[child.haul.to] != FAR);
        }
    }

    fn rank(&self, features: &Features) -> u64 {
        let key = Key::default()
            .low(features.strays, 11)
            .low(features.regions, 8)
            .low(features.placed, 11);
        key.low(features.cuts, 6).high(features.distance, 24).0
    }

    fn cell(&self, features: &Features) -> u64 {
        let key = Key::default()
            .low(features.strays, 16)
            .low(features.placed, 16);
        key.low(features.regions, 16).low(features.cuts, 16).0
    }

    fn advise(&mut self, menu: &mut Menu) {
        let parent = menu.parent;
        if menu.children.iter().any(|child| child.is_removal) {
            menu.advise(
                |terrain,
                 Child {
                     haul,
                     features,
                     rank,
                     ..
                 }| {
                    let trip = terrain.rows.on_foot(&terrain.board, haul.from)[haul.to];
                    Some((
                        terrain.board.is_goal(haul.from),
                        self.is_hole[haul.from],
                        features.awkward,
                        Reverse(trip),
                        *rank,
                    ))
                },
            );
            return;
        }
        let pads = self.launch_pads(menu.terrain);
        menu.advise(
            |terrain,
             Child {
                 haul,
                 features,
                 rank,
                 ..
             }| {
                let is_harmless =
                    features.regions <= parent.regions && features.cuts <= parent.cuts;
                (is_harmless
                    && features.distance > parent.distance
                    && terrain.board.is_goal(haul.from))
                .then(|| {
                    let trip = terrain.rows.by(&terrain.board, Motion::Pull, haul.from)[haul.to];
                    (
                        self.is_hole[haul.from],
                        !pads[haul.to],
                        features.regions,
                        features.cuts,
                        Reverse(trip),
                        *rank,
                    )
                })
            },
        );
        menu.advise_best(|child| child.features.regions < parent.regions);
        menu.advise_best(|child| child.features.cuts < parent.cuts);
        menu.advise_best(|child| child.explores);
    }
}
