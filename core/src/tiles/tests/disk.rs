use std::{cell::Cell, fs, thread};

use super::pattern;
use crate::tiles::encoding::{Byte, Nibble, Sparse};
use crate::tiles::{BlankRule::Minimized, BuildOptions, PatternTable};

#[test]
fn the_cache_loads_or_else_encodes_or_else_builds() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, pattern) = (folder.path().join("new/cache"), pattern("3x3", &[1, 2, 3]));
    let nibbles = cache.join(PatternTable::file_name(&pattern, Minimized, Nibble));
    let bytes = cache.join(PatternTable::file_name(&pattern, Minimized, Byte));
    // Whether the table was read, and whether it was built.
    let fetch = || {
        let was_built = Cell::new(false);
        let progress = |_| was_built.set(true);
        let options = BuildOptions {
            progress: Some(&progress),
            ..BuildOptions::default()
        };
        let table = PatternTable::cached(&cache, &pattern, Minimized, Nibble, options).unwrap();
        (table.from_file(), was_built.get())
    };
    assert_eq!(fetch(), (false, true));
    assert_eq!(fetch(), (true, false));
    let whole = fs::read(&nibbles).unwrap();
    fs::write(&nibbles, &whole[..100]).unwrap();
    assert_eq!(fetch(), (false, false));
    fs::remove_file(&nibbles).unwrap();
    fs::write(&bytes, "damaged").unwrap();
    assert_eq!(fetch(), (false, true));
    assert_eq!(fs::read(&nibbles).unwrap(), whole);
    assert!(PatternTable::load(&bytes, &pattern, Minimized, Byte).is_ok());
    assert_eq!(fs::read_dir(&cache).unwrap().count(), 2);
}

#[test]
fn a_reader_never_sees_half_of_what_two_writers_save() {
    let (folder, pattern) = (tempfile::tempdir().unwrap(), pattern("4x4", &[1, 2, 3, 4]));
    let path = folder.path().join("table.pdb");
    let table = PatternTable::build(&pattern, Minimized, Sparse, 1).unwrap();
    table.save(&path).unwrap();
    thread::scope(|scope| {
        let write = || (0..40).for_each(|_| table.save(&path).unwrap());
        let writers = [scope.spawn(write), scope.spawn(write)];
        while writers.iter().any(|writer| !writer.is_finished()) {
            assert_eq!(
                PatternTable::load_any(&path).unwrap().entries(),
                table.entries()
            );
        }
    });
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
