//! What a symbol itself says for a label: the place of looks in a picture.

use sokoscope_core::format::Legend;

use crate::label::Label;
use crate::weights::{NOTHING, Penalty};

/// Symbols that public games and solvers use for each label.
const USUAL: [&str; 7] = [
    "#XWw1█▓■+=%|🧱🟥🟧🟫⬛🔲",
    " -_.0·eE⬜⬛🟩",
    ".GgTtOoXxSD^*×○◎·❎❌🎯⭕🔴",
    "$BbCcOoXx*□▢📦🟫🎁",
    "*XVv√&■●✅",
    "@PpSAMmKIR&☺♀😀😃🙂😳🤖🧍🚶🚹👷",
    "+%!",
];
/// Whole sets of symbols that several programs share, in the order of the labels. `?` is none.
const SETS: [&str; 4] = ["# .$*@+", "#.O*@P?", "+-X@$*%", "W OBXS?"];

/// A symbol has a label that is usual for it.
const AS_USUAL: Penalty = -1.5;
/// And the one that it has in a set, with a wall of which it stands.
const AS_IN_SET: Penalty = -1.5;
/// It has the label that the file gives it, or its own name does.
const AS_DECLARED: Penalty = -20.0;
/// All symbols have the labels that they were given before.
const AS_REMEMBERED: Penalty = -30.0;

/// What is known of the symbols beforehand.
pub(super) struct Hints<'a> {
    pub(super) declared: Legend,
    pub(super) remembered: &'a [Legend],
}

impl Hints<'_> {
    /// What these labels pay, and whether they are remembered.
    pub(super) fn price(&self, symbols: &[&str], labels: &[Option<Label>]) -> (Penalty, bool) {
        let pairs = symbols.iter().zip(labels).filter(|(it, _)| !it.is_empty());
        let pairs = pairs.filter_map(|(&symbol, &label)| Some((symbol, label?)));
        let count = |holds: &dyn Fn(&str, Label) -> bool| {
            pairs
                .clone()
                .filter(|&(symbol, label)| holds(symbol, label))
                .count() as f32
        };
        let follows = |legend: &Legend| {
            let mut pairs = pairs.clone();
            pairs.all(|(symbol, label)| legend.square(symbol) == Some(label.symbol()))
        };
        let in_set = |set: &str| {
            let is_in = |symbol: &str, label| set[label as usize..][..1] == *symbol;
            let has_wall = count(&|symbol, label| label == Label::Wall && is_in(symbol, label));
            has_wall * count(&is_in)
        };
        let is_declared = |symbol: &str, label: Label| {
            let own = Legend::default()
                .square(symbol)
                .filter(|_| symbol.len() > 2);
            self.declared.named(symbol).or(own) == Some(label.symbol())
        };
        let is_remembered = self.remembered.iter().any(follows);
        let penalty = AS_USUAL * count(&|symbol, label| USUAL[label as usize].contains(symbol))
            + AS_IN_SET * SETS.into_iter().map(in_set).fold(0.0, f32::max)
            + AS_DECLARED * count(&is_declared)
            // The standard symbols in a board that only lacks its wall are no guess.
            + if follows(&Legend::default()) { AS_DECLARED } else { NOTHING }
            + AS_REMEMBERED * f32::from(is_remembered);
        (penalty, is_remembered)
    }
}
