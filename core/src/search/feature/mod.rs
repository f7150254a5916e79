//! Feature space search (FESS), after Yaron Shoham's solver Festival.
//!
//! A *lane* searches over hauls, forward by pushes or backward by pulls. Its *guide* measures a
//! few features of each position, which sort the positions into cells and rank them, and advises a
//! few moves, which cost nothing. The lane gives the cells turns, so progress in any feature is
//! followed up. All the lanes of a team work on one [`Site`], and the level is solved when a
//! forward and a backward lane meet. No lane is complete, so none proves a level unsolvable.

mod children;
mod frontier;
mod guards;
mod guides;
mod lane;
mod matcher;
mod menu;
mod novelty;
mod plan;
mod site;
mod store;
mod terrain;
#[cfg(test)]
mod tests;
mod unwind;

pub(crate) use guides::{Approach, Guide, Opening, Packing, Sinks, Spread, Target};
pub(crate) use lane::{Lane, Toll, Turn};
pub(crate) use plan::Plan;
pub(crate) use site::Site;
pub(crate) use store::NodeId;
pub(crate) use unwind::Unwinder;
