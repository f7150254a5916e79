//! One module a page.

pub mod solve;
