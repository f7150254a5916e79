//! Writes the tables that the site ships into the folder given as the argument.

use std::{env, error::Error, fs, path::Path, path::PathBuf};

use sokoscope_core::deadlock::LocalPatterns;
use sokoscope_core::tiles::encoding::AnyEncoding;
use sokoscope_core::tiles::{self, BlankRule, Board, Pattern, PatternTable, Size};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("name a folder")?);
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("patterns.bin"), LocalPatterns::generate())?;
    write_tile_tables(&folder.join("tiles"))
}

/// The Tiles page compares its small tables in every encoding, and offers strong ones in one.
fn write_tile_tables(folder: &Path) -> Result<(), Box<dyn Error>> {
    const MIN_COMPRESS: u32 = 4;
    fs::create_dir_all(folder)?;
    let (eight, fifteen) = (
        Board::ordered(Size::new(3, 3)?),
        Board::ordered(Size::new(4, 4)?),
    );
    let write = |pattern: &Pattern, rule, encoding: AnyEncoding, distances: &[u8]| {
        let path = folder.join(PatternTable::file_name(pattern, rule, encoding));
        PatternTable::encode(pattern, rule, encoding, distances)?.save(path)
    };
    for pattern in [
        tiles::default_partition(&eight),
        tiles::partition("5-5-5", &fifteen)?,
    ]
    .concat()
    {
        for &rule in BlankRule::ALL {
            let distances = PatternTable::distances(&pattern, rule, 0)?;
            for &name in AnyEncoding::NAMES {
                let encoding =
                    AnyEncoding::new(name, if name == "min" { MIN_COMPRESS } else { 1 })?;
                if encoding.check(rule).is_ok() {
                    write(&pattern, rule, encoding, &distances)?;
                }
            }
        }
    }
    for pattern in tiles::partition("6-6-3", &fifteen)? {
        let rule = BlankRule::Minimized;
        write(
            &pattern,
            rule,
            AnyEncoding::Nibble,
            &PatternTable::distances(&pattern, rule, 0)?,
        )?;
    }
    Ok(())
}
