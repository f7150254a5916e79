//! Corrals: floor that the player cannot reach, fenced in by boxes.
//!
//! Take away all other boxes but the frozen ones, which can only help. If a small search shows
//! that the fence can be neither cleared nor put on goals, the position is dead. A search that
//! reaches its cap proves nothing.

mod memo;
mod search;
mod site;

use alloc::vec::Vec;

use super::Effort;
use super::nearby::Nearby;
use super::routes::Routes;
use super::witness::{Reason, Witness};
use crate::geometry::{Board, Layout, Reach, Square, SquareSet};
use crate::kit::budget::Budget;
use crate::level::Direction;
use memo::Memo;
use search::{Outcome, Trial};
use site::Site;

/// The most corrals that one test looks at.
const MOST_CORRALS: usize = 24;

/// The position under test.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) board: &'a Board,
    pub(super) layout: &'a Layout,
    pub(super) player: Square,
    pub(super) routes: &'a Routes,
}

#[derive(Debug)]
pub(super) struct Corrals {
    effort: Effort,
    reach: Reach,
    /// The boxes and the floor out of reach that hang together with the boxes in question.
    beyond: Vec<Square>,
    seen: SquareSet,
    tried: SquareSet,
    site: Site,
    trial: Trial,
    memo: Memo,
    outcome: Outcome,
}

impl Corrals {
    pub(super) fn new(board: &Board, effort: Effort, budget: &Budget) -> Self {
        Self {
            effort,
            reach: Reach::new(board),
            beyond: Vec::new(),
            seen: SquareSet::new(board),
            tried: SquareSet::new(board),
            site: Site::new(board),
            trial: Trial::new(board),
            memo: Memo::new(budget),
            outcome: Outcome::Unknown,
        }
    }

    /// Whether a corral that hangs together with one of `boxes` is dead.
    pub(super) fn is_dead(
        &mut self,
        scene: Scene,
        boxes: &[Square],
        nearby: &mut Nearby,
        work: &mut u64,
    ) -> bool {
        let Scene { board, layout, .. } = scene;
        self.reach.flood(board, layout, scene.player);
        *work += self.reach.squares().len() as u64 / 2;
        if 1 + self.reach.squares().len() + layout.boxes().len() == board.len() {
            return false;
        }
        self.survey(scene, boxes);
        *work += self.beyond.len() as u64;
        self.tried.clear();
        let mut corrals = 0;
        for index in 0..self.beyond.len() {
            let seed = self.beyond[index];
            if !layout.is_free(seed) || self.tried.contains(seed) {
                continue;
            }
            corrals += 1;
            if corrals > MOST_CORRALS {
                break;
            }
            self.site.begin(scene, seed);
            for &square in self.site.area() {
                self.tried.insert(square);
            }
            let Effort {
                corral_widenings,
                corral_margin,
                ..
            } = self.effort;
            for widening in 0..=corral_widenings {
                if widening > 0 && !self.site.widen(scene, &self.reach) {
                    break;
                }
                if self.is_site_dead(scene, 0, nearby, work) {
                    return true;
                }
            }
            if corral_margin > 0 && self.is_site_dead(scene, corral_margin, nearby, work) {
                return true;
            }
        }
        false
    }

    fn is_site_dead(
        &mut self,
        scene: Scene,
        margin: u8,
        nearby: &mut Nearby,
        work: &mut u64,
    ) -> bool {
        *work += (self.site.area().len() + 3 * self.site.boxes().len()) as u64;
        let Some(case) = self.site.case(scene, &self.reach, margin) else {
            return false;
        };
        let search = |states| {
            self.trial
                .run(scene, &case, self.site.area(), states, nearby, work)
        };
        self.outcome = self
            .memo
            .recall(scene.board, &case, self.effort.corral_states, search);
        matches!(self.outcome, Outcome::Stuck | Outcome::Sealed)
    }

    /// Fills `beyond`, nearest squares first.
    fn survey(&mut self, scene: Scene, boxes: &[Square]) {
        self.seen.clear();
        self.beyond.clear();
        let mut enter = |beyond: &mut Vec<Square>, square| {
            if scene.routes.covers(square)
                && !self.reach.contains(square)
                && self.seen.insert(square)
            {
                beyond.push(square);
            }
        };
        for &square in boxes {
            // A box that has just frozen is a wall by now, and may have closed a corral.
            for next in scene.board.neighbours(square).into_iter().chain([square]) {
                enter(&mut self.beyond, next);
            }
        }
        let mut head = 0;
        while let Some(&square) = self.beyond.get(head) {
            head += 1;
            for next in scene.board.neighbours(square) {
                enter(&mut self.beyond, next);
            }
        }
    }

    /// After [`is_dead`](Self::is_dead). `frozen` are the boxes that the walls rest on.
    pub(super) fn witness(&self, board: &Board, layout: &Layout, frozen: &[Square]) -> Witness {
        let area = self.site.area().to_vec();
        if self.outcome == Outcome::Sealed {
            // Only all the boxes together need every goal.
            let goals = area
                .iter()
                .copied()
                .filter(|&square| board.is_goal(square))
                .collect();
            return Witness {
                area,
                goals,
                ..Witness::new(Reason::SealedGoal, layout.boxes().to_vec())
            };
        }
        Witness {
            area,
            ..Witness::new(Reason::Corral, [self.site.boxes(), frozen].concat())
        }
    }
}

/// Whether the box on `square` touches no other box and the player can walk round it on the spot,
/// so that it fences nothing in. This spares most moves the flood.
#[inline]
pub(super) fn stands_clear(board: &Board, layout: &Layout, square: Square, player: Square) -> bool {
    let around = board.neighbours(square);
    if !around.contains(&player) || around.iter().any(|&next| layout.has_box(next)) {
        return false;
    }
    let is_open = |way: Direction| !around[way.index()].is_wall();
    let mut links = 0;
    for across in [Direction::Left, Direction::Right] {
        for along in across.across() {
            links += usize::from(
                is_open(along) && layout.is_free(board.next(around[across.index()], along)),
            );
        }
    }
    links + 1
        >= Direction::ALL
            .into_iter()
            .filter(|&way| is_open(way))
            .count()
}
