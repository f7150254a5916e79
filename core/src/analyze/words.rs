//! Parts of sentences.

use alloc::{format, string::String};

/// "1 move" or "2 moves".
pub(super) fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}
