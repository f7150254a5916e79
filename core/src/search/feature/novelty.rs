//! An advisor that knows nothing of Sokoban: it likes what its cell has not seen.

use alloc::vec::Vec;

use super::menu::Menu;
use crate::geometry::Square;
use crate::kit::bits;
use crate::kit::budget::{Budget, Lease, OutOfMemory};
use crate::kit::mix::mix;

const BITS: usize = 1 << 21;
/// How many moves it advises in a position.
const CHOICES: usize = 2;
/// Pairs are not looked at in positions with more boxes.
const MOST_PARTNERS: usize = 64;

/// Remembers, in a hashed bit set, the squares that have held a box in each cell, and if asked the
/// pairs of squares that have done so together.
#[derive(Debug)]
pub(super) struct Novelty {
    watches_pairs: bool,
    partners: Vec<Square>,
    seen: Vec<u32>,
    lease: Lease,
}

impl Novelty {
    pub(super) fn new(watches_pairs: bool, budget: &Budget) -> Self {
        Self {
            watches_pairs,
            partners: Vec::new(),
            seen: Vec::new(),
            lease: budget.lease(),
        }
    }

    /// Advises the best moves to a new square, or failing that the best that make a new pair.
    pub(super) fn advise(&mut self, menu: &mut Menu, cell: u32) -> Result<(), OutOfMemory> {
        if self.seen.is_empty() {
            self.seen = self.lease.filled(bits::words_for(BITS), 0)?;
        }
        let cell = mix(cell.into());
        let bit = |first: Square, second: Square| {
            let pair = u64::from(first.0.min(second.0)) << 16 | u64::from(first.0.max(second.0));
            ((cell ^ pair).wrapping_mul(mix(0)) >> (u64::BITS - BITS.ilog2())) as usize
        };
        let boxes = menu.layout.boxes();
        boxes
            .iter()
            .for_each(|&square| bits::insert(&mut self.seen, bit(square, square)));
        self.partners.clear();
        if self.watches_pairs && boxes.len() <= MOST_PARTNERS {
            self.partners.extend(boxes);
        }
        for _ in 0..CHOICES {
            let choice = menu.choose(|terrain, child| {
                let is_new = |other: Square| !bits::contains(&self.seen, bit(child.haul.to, other));
                if child.is_advised || child.is_known {
                    return None;
                }
                terrain.work += self.partners.len() as u64 / 4;
                let is_old_square = !is_new(child.haul.to);
                let makes_pair = || {
                    self.partners
                        .iter()
                        .any(|&other| other != child.haul.from && is_new(other))
                };
                (!is_old_square || makes_pair()).then_some((is_old_square, child.rank))
            });
            let Some(to) = choice.map(|child| child.haul.to) else {
                break;
            };
            for &other in self.partners.iter().chain([&to]) {
                bits::insert(&mut self.seen, bit(to, other));
            }
        }
        Ok(())
    }
}
