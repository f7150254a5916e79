//! One module a page.

pub mod edit;
pub mod lab;
pub mod learn;
pub mod solve;
pub mod tiles;
