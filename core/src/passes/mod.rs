//! The optimiser's local passes, which search each stretch of a solution for a shorter one.

mod beam;
mod exact;
mod shortener;
mod tape;
mod tidy;
mod vicinity;

pub(crate) use shortener::Shortener;
