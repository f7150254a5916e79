//! The table of local deadlock patterns, which the build script generates.

use std::sync::{Arc, LazyLock};

use sokoscope_core::deadlock::LocalPatterns;

use crate::terminal;

const FILE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/patterns.bin"));

static TABLE: LazyLock<Option<Arc<LocalPatterns>>> = LazyLock::new(|| {
    LocalPatterns::from_bytes(FILE)
        .inspect_err(|error| terminal::error(format!("{error}; going on without it")))
        .map(Arc::new)
        .ok()
});

pub fn table() -> Option<Arc<LocalPatterns>> {
    TABLE.clone()
}
