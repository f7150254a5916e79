//! Best-first searches over pushes, or over pulls from the solved position.

mod astar;
mod codec;
mod courier;
mod ensemble;
mod shortcut;
#[cfg(test)]
mod tests;

pub(crate) use astar::AStar;
pub(crate) use ensemble::Ensemble;
