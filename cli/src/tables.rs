//! The options that `tiles` and `pdb` share, and fetching a table with a progress bar.

use std::path::Path;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use sokoscope_core::tiles::encoding::AnyEncoding;
use sokoscope_core::tiles::{self, BlankRule, Board, BuildOptions, Pattern, PatternTable, Size};

use crate::{args, terminal};

#[derive(clap::Args)]
pub struct TableOptions {
    /// Whether a table's tiles move freely, or only onto the blank
    #[arg(long, value_name = "RULE", default_value = "minimized",
        value_parser = args::named(BlankRule::ALL, BlankRule::name))]
    pub blank: BlankRule,
    /// How the entries are stored; mod3 and bit need --blank ignored
    #[arg(long, value_name = "E", default_value = "nibble",
        value_parser = PossibleValuesParser::new(AnyEncoding::NAMES))]
    encoding: String,
    /// How many ranks share an entry under --encoding min: a power of two
    #[arg(long, value_name = "C", default_value = "1")]
    compress: u32,
    /// Threads, 0 for all cores
    #[arg(long, value_name = "N", default_value = "0")]
    pub threads: usize,
}

impl TableOptions {
    /// The encoding, if it suits the blank rule.
    pub fn encoding(&self) -> Result<AnyEncoding> {
        let encoding = AnyEncoding::new(&self.encoding, self.compress)?;
        encoding.check(self.blank)?;
        Ok(encoding)
    }

    /// The table from `cache`; without one it is built and kept in memory alone. `unsaved` decides
    /// whether a failure to write is the end.
    pub fn table(
        &self,
        pattern: &Pattern,
        cache: Option<&Path>,
        unsaved: &dyn Fn(tiles::Error) -> Result<(), tiles::Error>,
    ) -> Result<PatternTable<AnyEncoding>> {
        let (rule, encoding) = (self.blank, self.encoding()?);
        Ok(with_progress(
            pattern,
            self.threads,
            |options| match cache {
                Some(cache) => {
                    PatternTable::cached_with(cache, pattern, rule, encoding, options, unsaved)
                }
                None => PatternTable::build(pattern, rule, encoding, options),
            },
        )?)
    }
}

/// The goal that `--goal` gives for boards of `size`.
pub fn goal(text: &str, size: Size) -> Result<Board, tiles::Error> {
    match text {
        "blank-first" => Ok(Board::ordered(size)),
        "blank-last" => Ok(Board::blank_last(size)),
        _ => Board::parse(text, Some(size)),
    }
}

/// What `--goal` calls `goal`: its name, or else its tiles.
pub fn goal_name(goal: &Board) -> String {
    let is_named = |name: &&str| self::goal(name, goal.size()).is_ok_and(|named| named == *goal);
    let name = ["blank-first", "blank-last"].into_iter().find(is_named);
    name.map_or_else(|| goal.to_string(), String::from)
}

/// Runs `build` with options that draw a progress bar.
pub fn with_progress<T>(
    pattern: &Pattern,
    threads: usize,
    build: impl FnOnce(BuildOptions) -> T,
) -> T {
    const STEPS: u64 = 100;
    let bar = terminal::progress(&format!("Tiles {}", list(pattern.tiles(), ",")), STEPS);
    bar.set_message("preparing");
    let show = |done: f64| {
        bar.set_position((done * STEPS as f64) as u64);
        bar.set_message(match done {
            1.0.. => "finishing".into(),
            _ => format!("building, {:.0}%", 100.0 * done),
        });
    };
    let mut options = BuildOptions::from(threads);
    options.progress = Some(&show);
    build(options)
}

pub fn list(tiles: &[u8], separator: &str) -> String {
    let tiles: Vec<String> = tiles.iter().map(u8::to_string).collect();
    tiles.join(separator)
}
