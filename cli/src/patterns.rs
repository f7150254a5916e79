//! The table of local deadlock patterns.

use std::sync::Arc;

use sokoscope_core::deadlock::LocalPatterns;

pub fn table() -> Option<Arc<LocalPatterns>> {
    None
}
