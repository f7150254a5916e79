//! Users' text in a CSV file.

/// Whether a spreadsheet might run a cell with this text as a formula.
pub fn looks_like_formula(text: &str) -> bool {
    text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leading_blanks_hide_no_formula() {
        for text in ["=1", "+1", "-1", "@a", "  =1", "\ta", "\ra"] {
            assert!(looks_like_formula(text), "{text:?}");
        }
        assert!(!["", " a", "1-2"].into_iter().any(looks_like_formula));
    }
}
