//! Tables on disk: saving, loading and the cache directory.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::{path::Path, vec::Vec};

use super::encoding::{AnyEncoding, Byte, Encoding};
use super::file::Header;
use super::{BlankRule, BuildOptions, Error, Pattern, PatternTable};

fn at(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::Io {
        path: path.into(),
        cause,
    }
}

/// Reads a file, but no more than its header unless that is sound and agrees with its length.
fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let mut file = File::open(path).map_err(at(path))?;
    let length = file.metadata().map_err(at(path))?.len();
    let mut bytes = Vec::new();
    let mut start = (&file).take(Header::MAX_BYTES as u64);
    start.read_to_end(&mut bytes).map_err(at(path))?;
    Header::read(&bytes, length)?;
    file.read_to_end(&mut bytes).map_err(at(path))?;
    Ok(bytes)
}

impl PatternTable<AnyEncoding> {
    /// Verifies a file and reads whichever table it holds.
    pub fn load_any(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_bytes_any(read(path.as_ref())?)
    }
}

impl<E: Encoding> PatternTable<E> {
    /// Writes the table to a temporary file beside `path` and renames it, so that no reader ever
    /// sees half a table.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let write = || {
            let mut file = tempfile::Builder::new()
                .prefix(".pdb-")
                .suffix(".tmp")
                .make_in(path.parent().unwrap_or(path), |path| File::create_new(path))?;
            file.as_file_mut().write_all(&self.to_bytes())?;
            file.persist(path)?;
            Ok(())
        };
        write().map_err(at(path))
    }

    /// Verifies a file, and that it holds the table asked for.
    pub fn load(
        path: impl AsRef<Path>,
        pattern: &Pattern,
        rule: BlankRule,
        encoding: E,
    ) -> Result<Self, Error> {
        Self::from_bytes(read(path.as_ref())?, pattern, rule, encoding)
    }

    /// The table from the cache `directory`, which is created if need be.
    ///
    /// If its file is missing or damaged, the table is encoded from the `byte` file of the same
    /// pattern, and failing that it is built. Whatever was built or encoded is saved.
    ///
    /// ```
    /// use sokoscope_core::tiles::{encoding::Nibble, *};
    ///
    /// let cache = tempfile::tempdir()?;
    /// let pattern = Pattern::new(&Board::ordered(Size::new(3, 3)?), &[1, 2, 3])?;
    /// let get = || PatternTable::cached(&cache, &pattern, BlankRule::Minimized, Nibble, 0);
    /// assert!(!get()?.from_file());
    /// assert!(get()?.from_file());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cached<'a>(
        directory: impl AsRef<Path>,
        pattern: &Pattern,
        rule: BlankRule,
        encoding: E,
        options: impl Into<BuildOptions<'a>>,
    ) -> Result<Self, Error> {
        let (directory, options) = (directory.as_ref(), options.into());
        Self::cached_with(directory, pattern, rule, encoding, options, &Err)
    }

    /// As [`cached`](Self::cached), but `unsaved` hears of each failure to write, and goes on
    /// without the file by returning `Ok`.
    pub fn cached_with(
        directory: &Path,
        pattern: &Pattern,
        rule: BlankRule,
        encoding: E,
        options: BuildOptions,
        unsaved: &dyn Fn(Error) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        encoding.any().check(rule)?;
        let path = directory.join(Self::file_name(pattern, rule, encoding));
        if let Ok(table) = Self::load(&path, pattern, rule, encoding) {
            return Ok(table);
        }
        let table = if encoding.any() == AnyEncoding::Byte {
            // A directory that cannot be made should not cost a whole build to find out.
            (fs::create_dir_all(directory).map_err(at(directory))).or_else(unsaved)?;
            let distances = PatternTable::distances(pattern, rule, options)?;
            Self::new(pattern, rule, encoding, distances)?
        } else {
            let bytes =
                PatternTable::cached_with(directory, pattern, rule, Byte, options, unsaved)?;
            Self::encode(pattern, rule, encoding, bytes.entries())?
        };
        table.save(path).or_else(unsaved)?;
        Ok(table)
    }
}
