//! Writes the tables that the site ships into the folder given as the argument.

use std::{env, error::Error, fs, path::Path, path::PathBuf};

use sokoscope_core::deadlock::LocalPatterns;
use sokoscope_core::tiles::encoding::Nibble;
use sokoscope_core::tiles::{self, BlankRule::Minimized, Board, PatternTable, Size};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("name a folder")?);
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("patterns.bin"), LocalPatterns::generate())?;
    write_tile_tables(&folder.join("tiles"))
}

/// The named tables for the default goal. The Tiles page builds any others itself.
fn write_tile_tables(folder: &Path) -> Result<(), Box<dyn Error>> {
    fs::create_dir_all(folder)?;
    let goal = Board::ordered(Size::new(4, 4)?);
    for pattern in [
        tiles::small_partition(&goal),
        tiles::default_partition(&goal),
    ]
    .concat()
    {
        let path = folder.join(PatternTable::file_name(&pattern, Minimized, Nibble));
        PatternTable::build(&pattern, Minimized, Nibble, 0)?.save(path)?;
    }
    Ok(())
}
