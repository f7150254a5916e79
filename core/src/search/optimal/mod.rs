//! Best-first search over pushes, or over pulls from the solved position.

mod astar;
mod codec;
#[cfg(test)]
mod tests;

pub(crate) use astar::AStar;
