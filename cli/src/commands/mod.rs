//! A module a command, each with its `Args` and its `run`.

pub mod analyze;
pub mod bench;
pub mod check;
pub mod compare;
pub mod export;
pub mod generate;
pub mod list;
pub mod optimize;
pub mod pdb;
pub mod rate;
pub mod rule;
pub mod solve;
pub mod tiles;
