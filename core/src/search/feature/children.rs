//! Generating and scoring the children of a position.

use alloc::vec::Vec;

use super::guides::{Features, Guide};
use super::site::{Scene, Site};
use super::store::{Link, NodeId, Owner};
use crate::deadlock::Detector;
use crate::geometry::{Board, MacroMove, MacroMoves, Motion, PiCorrals, Square};
use crate::level::Direction;

/// No more boxes are tried once a position has cost this much, so that a step on a huge board
/// stays short.
const MOST_WORK: u64 = 150_000;

/// What the quick deadlock tests say of a child.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Health {
    Untested,
    Passed,
    Dead,
}

/// A move, with what is known of the position that it leads to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Child {
    pub(super) haul: MacroMove,
    pub(super) features: Features,
    pub(super) rank: u64,
    pub(super) health: Health,
    /// Whether this lane has been there.
    pub(super) is_known: bool,
    pub(super) is_removal: bool,
    /// Whether the player gets somewhere new and can move another box from there.
    pub(super) explores: bool,
    pub(super) is_advised: bool,
}

/// A haul that leads to a position of the opposite search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    pub(super) haul: MacroMove,
    pub(super) other: NodeId,
}

/// Scratch space for generating children.
#[derive(Debug)]
pub(super) struct Generator {
    pub(super) children: Vec<Child>,
    pub(super) hauler: MacroMoves,
    pub(super) corrals: PiCorrals,
    movable: Vec<(Square, Direction)>,
    /// Squares that lifting the box opens up, each with the square that moving another box needs.
    openings: Vec<(Square, Square)>,
}

impl Generator {
    pub(super) fn new(board: &Board) -> Self {
        Self {
            children: Vec::new(),
            hauler: MacroMoves::new(board),
            corrals: PiCorrals::new(board),
            movable: Vec::new(),
            openings: Vec::new(),
        }
    }

    fn find_openings(&mut self, board: &Board, motion: Motion, scene: &Scene, from: Square) {
        self.openings.clear();
        if self.hauler.parts() == 1 {
            return;
        }
        for &square in self
            .hauler
            .region()
            .iter()
            .filter(|&&square| square != from && !scene.regions.reach().contains(square))
        {
            for way in Direction::ALL
                .into_iter()
                .filter(|&way| scene.layout.has_box(board.next(square, way)))
            {
                let (_, needed) = motion.step(board, board.next(square, way), way.opposite());
                self.openings
                    .extend(scene.layout.is_free(needed).then_some((square, needed)));
            }
        }
    }
}

impl Site {
    /// The features of the staged position.
    pub(super) fn assess(&mut self, guide: &mut dyn Guide) -> Features {
        let (terrain, scene) = (&mut self.terrain, &self.scene);
        let mut features = Features {
            regions: scene.regions.count() as u16,
            ..Features::default()
        };
        if guide.watches_rooms() {
            terrain.rooms.load(&terrain.board, &scene.layout);
            features.cuts = terrain.rooms.cuts();
        }
        guide.assess(terrain, scene, features)
    }

    /// Whether forward search, which settles corrals first, would consider the push that undoes
    /// the pull that led to the staged position.
    pub(super) fn could_undo(&mut self, link: Link) -> bool {
        if !self.guards.allows(Detector::Corral) {
            return true;
        }
        let Self {
            terrain,
            scene,
            generator,
            ..
        } = self;
        let is_dead = |square| !terrain.live[square];
        let forced = generator.corrals.forced_pushes(
            &terrain.board,
            &scene.layout,
            scene.regions.reach(),
            is_dead,
            &mut terrain.work,
        );
        forced.is_none_or(|pushes| pushes.iter().any(|push| push.square == link.haul.to))
    }

    /// Fills the generator with the scored children of the staged position, which `guide` has just
    /// assessed as `parent`. Stops early at a child that the opposite search has reached.
    pub(super) fn generate(
        &mut self,
        guide: &mut dyn Guide,
        owner: Owner,
        parent: Features,
    ) -> Option<Crossing> {
        let motion = guide.motion();
        self.list_movable(motion);
        self.generator.children.clear();
        let most_work = self.terrain.work + MOST_WORK;
        for at in 0..self.generator.movable.len() {
            let (from, side) = self.generator.movable[at];
            self.set_box(from, false, guide.watches_rooms());
            let crossing = self.haul_lifted(guide, owner, parent, (from, side));
            self.set_box(from, true, guide.watches_rooms());
            if crossing.is_some() {
                return crossing;
            }
            if self.terrain.work > most_work {
                break;
            }
        }
        None
    }

    /// Lists the boxes worth moving, those off target first.
    fn list_movable(&mut self, motion: Motion) {
        let Self {
            guards,
            terrain,
            scene,
            generator,
            ..
        } = self;
        let (board, live) = (&terrain.board, &terrain.live);
        let forced = match motion {
            Motion::Push if guards.allows(Detector::Corral) => generator.corrals.forced_pushes(
                board,
                &scene.layout,
                scene.regions.reach(),
                |square| !live[square],
                &mut terrain.work,
            ),
            _ => None,
        };
        let is_allowed = |&square: &Square| {
            forced.is_none_or(|pushes| pushes.iter().any(|push| push.square == square))
        };
        let boxes = scene.layout.boxes().iter().copied().filter(is_allowed);
        generator.movable.clear();
        generator.movable.extend(boxes.filter_map(|square| {
            Some((
                square,
                scene.movable_side(board, motion, square, |to| live[to])?,
            ))
        }));
        // Where not all boxes get their turn, each position starts with different ones.
        let order = |square: Square| board.box_key(square) ^ scene.layout.hash();
        generator.movable.sort_unstable_by_key(|&(square, _)| {
            (
                board.is_goal(square) == (motion == Motion::Push),
                order(square),
            )
        });
    }

    #[inline]
    fn set_box(&mut self, square: Square, is_present: bool, watches_rooms: bool) {
        let (board, layout) = (&self.terrain.board, &mut self.scene.layout);
        if is_present {
            layout.add(board, square);
        } else {
            layout.remove(board, square);
        }
        if watches_rooms {
            self.terrain.rooms.toggle(board, layout, square);
        }
    }

    /// Adds the children in which the lifted box moves.
    fn haul_lifted(
        &mut self,
        guide: &mut dyn Guide,
        owner: Owner,
        parent: Features,
        start: (Square, Direction),
    ) -> Option<Crossing> {
        let Self {
            terrain,
            scene,
            generator,
            store,
            counts,
            ..
        } = self;
        let (board, motion, watches_rooms) =
            (&terrain.board, guide.motion(), guide.watches_rooms());
        terrain.work +=
            generator
                .hauler
                .explore(board, &scene.layout, motion, start, &terrain.live);
        generator.find_openings(board, motion, scene, start.0);
        let lifted = Features {
            regions: parent.regions + 1 - u16::from(generator.hauler.parts()),
            cuts: if watches_rooms {
                terrain.rooms.cuts()
            } else {
                0
            },
            ..parent
        };
        let (lifted_hash, first) = (scene.hash(board), generator.children.len());
        let hauler = &generator.hauler;
        for (haul, parts) in hauler
            .found()
            .filter(|(haul, _)| !terrain.is_passage[haul.to])
        {
            let (mut is_known, mut health) = (false, Health::Untested);
            let other = store.find(lifted_hash ^ board.box_key(haul.to), |node| {
                if !hauler.reaches(board, haul, node.player) {
                    return false;
                }
                is_known |= node.owner == owner;
                if node.owner == Owner::Dead && node.motion == motion {
                    health = Health::Dead;
                }
                node.motion != motion && node.owner != Owner::Dead
            });
            if let Some(other) = other {
                return Some(Crossing { haul, other });
            }
            counts.generated += 1;
            counts.duplicated += u64::from(is_known || health == Health::Dead);
            if health == Health::Dead {
                continue;
            }
            let cuts = if watches_rooms {
                terrain
                    .rooms
                    .cuts_with(board, &mut scene.layout, haul.to, lifted.cuts)
            } else {
                0
            };
            let is_open = |&(square, needed): &(Square, Square)| {
                needed != haul.to && hauler.reaches(board, haul, square)
            };
            generator.children.push(Child {
                haul,
                features: Features {
                    regions: lifted.regions + u16::from(parts) - 1,
                    cuts,
                    ..lifted
                },
                rank: 0,
                health,
                is_known,
                is_removal: false,
                explores: generator.openings.iter().any(is_open),
                is_advised: false,
            });
        }
        let children = &mut generator.children[first..];
        terrain.work += 10 + 10 * children.len() as u64;
        guide.score(terrain, &scene.layout, start.0, lifted, children);
        None
    }
}
