//! Unpacks the other modules, which travel as LZMA. That is about a quarter smaller than the gzip
//! that most static hosts offer, and browsers cannot read it themselves.

use std::io::Read;

use lzma_rust2::LzmaReader;
use wasm_bindgen::prelude::*;

/// The contents of an `.lzma` file, or nothing if it is damaged.
#[wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut reader = LzmaReader::new_mem_limit(packed, u32::MAX, None).ok()?;
    reader.read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

fn main() {}
