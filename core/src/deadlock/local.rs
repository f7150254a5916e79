//! The level-independent pattern table.

/// Local patterns that are dead on every level.
#[derive(Debug)]
#[non_exhaustive]
pub struct LocalPatterns {}
