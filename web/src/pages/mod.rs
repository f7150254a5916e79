//! One module a page.

pub mod edit;
pub mod solve;
pub mod tiles;
