//! The encoding that a file declares. Decoding is for the caller's library.

use xmlparser::{Token, Tokenizer};

/// How far into a file its XML declaration is looked for, as in browsers.
const PROLOGUE_BYTES: usize = 1024;

/// The label of the encoding that `bytes` declare by a byte-order mark or an XML declaration.
///
/// ```
/// use sokoscope_core::format::declared_charset;
///
/// assert_eq!(declared_charset(b"\xff\xfe#\0"), Some("UTF-16LE"));
/// assert_eq!(declared_charset(b"<?xml version='1.0' encoding='KOI8-R'?>"), Some("KOI8-R"));
/// assert_eq!(declared_charset(b"Title: Caf\xe9"), None);
/// ```
pub fn declared_charset(bytes: &[u8]) -> Option<&str> {
    match bytes {
        [0xef, 0xbb, 0xbf, ..] => return Some("UTF-8"),
        [0xff, 0xfe, ..] => return Some("UTF-16LE"),
        [0xfe, 0xff, ..] => return Some("UTF-16BE"),
        _ => {}
    }
    let prologue = bytes[..bytes.len().min(PROLOGUE_BYTES)]
        .utf8_chunks()
        .next()?;
    let Token::Declaration { encoding, .. } = Tokenizer::from(prologue.valid().trim_start())
        .next()?
        .ok()?
    else {
        return None;
    };
    // A declaration that could be read a byte at a time is not in UTF-16, whatever it says.
    let is_wide = |label: &str| {
        label
            .get(..6)
            .is_some_and(|start| start.eq_ignore_ascii_case("utf-16"))
    };
    encoding
        .map(|label| label.as_str())
        .filter(|label| !is_wide(label))
}
