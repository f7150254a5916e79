//! The answer of `list`.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::Serialize;
use sokoscope_core::format::Entry;

#[derive(Serialize)]
pub struct Listing<'a> {
    pub level: usize,
    pub title: Option<&'a str>,
    #[serde(flatten)]
    pub details: Details<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Details<'a> {
    Valid {
        author: Option<&'a str>,
        width: usize,
        height: usize,
        boxes: usize,
        xsb: String,
        solutions: Vec<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        note: Option<&'a str>,
    },
    Invalid {
        error: String,
    },
}

impl<'a> Listing<'a> {
    pub fn new(entry: &'a Entry) -> Self {
        let details = match entry.level() {
            Ok(level) => Details::Valid {
                author: entry.author(),
                width: level.width(),
                height: level.height(),
                boxes: level.start().boxes().len(),
                xsb: level.xsb(level.start()),
                solutions: entry.solutions().collect(),
                note: entry.remark(),
            },
            Err(error) => Details::Invalid {
                error: error.to_string(),
            },
        };
        Self {
            level: entry.number(),
            title: entry.title(),
            details,
        }
    }
}
