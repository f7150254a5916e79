//! Files that a command writes: whole or not at all, and never in the place of what they lack.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, fs::File};

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::{input::Source, stop, terminal};

pub struct Output {
    /// With symbolic links followed, so that they survive.
    path: PathBuf,
    kind: Kind,
}

#[derive(PartialEq)]
enum Kind {
    File,
    /// A pipe or a device, which is written to and not replaced.
    Device,
    StandardOutput,
}

impl Output {
    /// Checks before any work is done that `path` can be written, and is none of the `inputs`.
    pub fn new<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Self> {
        let check = || {
            let found = fs::metadata(path).ok();
            ensure!(
                !found.as_ref().is_some_and(fs::Metadata::is_dir),
                "this is a directory"
            );
            ensure!(
                !inputs.into_iter().any(|input| is_same(path, input)),
                "this is an input of the command, and would be lost: name another output"
            );
            let kind = match &found {
                _ if path == Path::new("-") || is_open_as(path, Handle::stdout) => {
                    Kind::StandardOutput
                }
                Some(found) if !found.is_file() => Kind::Device,
                _ => Kind::File,
            };
            let path = fs::canonicalize(path).unwrap_or(path.into());
            let output = Self { path, kind };
            if output.kind == Kind::File {
                let is_locked = found.is_some_and(|found| found.permissions().readonly());
                ensure!(!is_locked, "the file is read-only");
                output.draft()?;
                stop::expect_output_file();
            }
            Ok(output)
        };
        check().with_context(|| path.display().to_string())
    }

    /// The same for a collection that was read from `source`. It may replace that file if it
    /// `has_every_level`, and the file is SOK text that was read without loss.
    pub fn for_levels<'a>(
        path: &Path,
        source: &'a Source,
        has_every_level: bool,
        other_input: Option<&'a Path>,
    ) -> Result<Self> {
        let may_replace = has_every_level && source.is_rewritable;
        let guarded = (!may_replace).then_some(source.path.as_path());
        Self::new(path, guarded.into_iter().chain(other_input))
    }

    /// The path, unless the output is a stream.
    pub fn file(&self) -> Option<&Path> {
        (self.kind == Kind::File).then_some(&self.path)
    }

    /// Writes `text` beside the file, and then puts it in the file's place.
    pub fn write(&self, text: &str) -> Result<()> {
        let write = || match self.kind {
            Kind::StandardOutput => terminal::print_file(text),
            Kind::Device => fs::write(&self.path, text),
            Kind::File => {
                let mut draft = self.draft()?;
                if let Ok(old) = fs::metadata(&self.path) {
                    draft.as_file().set_permissions(old.permissions())?;
                }
                draft.write_all(text.as_bytes())?;
                draft.as_file().sync_all()?;
                Ok(draft.persist(&self.path).map(drop)?)
            }
        };
        write().with_context(|| self.path.display().to_string())
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.path.parent().unwrap_or(&self.path);
        let mut builder = tempfile::Builder::new();
        builder
            .prefix(".sokoban-")
            .make_in(folder, |path| File::create_new(path))
    }
}

/// Whether `output` is the file `input` under any name.
fn is_same(output: &Path, input: &Path) -> bool {
    if input == Path::new("-") {
        return is_open_as(output, Handle::stdin);
    }
    input.is_file() && is_open_as(output, || Handle::from_path(input))
}

fn is_open_as(path: &Path, handle: impl FnOnce() -> io::Result<Handle>) -> bool {
    // Opening a pipe to compare it would wait for its other end.
    path.is_file() && matches!((Handle::from_path(path), handle()), (Ok(a), Ok(b)) if a == b)
}
