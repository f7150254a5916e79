//! The six ways to store a table's distances.
//!
//! With `h` the distance of a placement and `m` its tiles' Manhattan distance, `h - m` is even, and
//! the *excess* is half of it, saturated at 15.
//!
//! | Encoding | Bits an entry | Holds |
//! |---|---|---|
//! | [`Byte`] | 8 | `h` |
//! | [`Nibble`] | 4 | The excess |
//! | [`Min`] | 4 / `compress` | The least excess of consecutive ranks |
//! | [`Sparse`] | 1 to 5 | Which excesses are not zero, and those |
//! | [`Mod3`] | 1.6 | `h` modulo 3 |
//! | [`Bit`] | 1 | Bit 1 of `h` |
//!
//! [`AnyEncoding`] is one of them chosen at run time.

use core::fmt::Debug;

use super::BlankRule;
use super::error::{Error, excerpt};

/// A way to store distances. The types of this module are the only ones.
pub trait Encoding: Copy + Debug + Send + Sync + sealed::Sealed {
    /// The same encoding as a run-time value.
    fn any(self) -> AnyEncoding;
}

/// An encoding that keeps only a residue of each distance. It needs [`BlankRule::Ignored`], under
/// which neighbouring placements differ by exactly one.
pub trait Modular: Encoding {
    /// What the residues are taken modulo.
    const MODULUS: usize;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! plain_encodings {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name;

        impl sealed::Sealed for $name {}

        impl Encoding for $name {
            #[inline]
            fn any(self) -> AnyEncoding {
                AnyEncoding::$name
            }
        }
    )*};
}

plain_encodings! {
    /// The distance itself, a byte each.
    Byte,
    /// The excess, two to a byte.
    Nibble,
    /// The distance modulo 3, five to a byte.
    Mod3,
    /// A bitmap of the non-zero excesses, then those excesses as nibbles.
    Sparse,
    /// Bit 1 of the distance, eight to a byte. Bit 0 is that of the Manhattan distance.
    Bit,
}

impl Modular for Mod3 {
    const MODULUS: usize = 3;
}

impl Modular for Bit {
    const MODULUS: usize = 4;
}

/// The least excess of each run of consecutive ranks: smaller, and still a lower bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Min {
    pub(super) shift: u8,
}

impl Min {
    /// Keeps one entry for every `compress` ranks, a power of two.
    pub fn new(compress: u32) -> Result<Self, Error> {
        if !compress.is_power_of_two() {
            return Err(Error::Compress(compress));
        }
        let shift = compress.ilog2() as u8;
        Ok(Self { shift })
    }
}

impl sealed::Sealed for Min {}

impl Encoding for Min {
    #[inline]
    fn any(self) -> AnyEncoding {
        AnyEncoding::Min(self)
    }
}

/// An encoding chosen at run time.
///
/// ```
/// # use sokoscope_core::tiles::encoding::{AnyEncoding, Encoding, Min};
/// assert_eq!(AnyEncoding::new("min", 4)?, Min::new(4)?.any());
/// assert!(AnyEncoding::new("nibble", 4).is_err());
/// # Ok::<(), sokoscope_core::tiles::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnyEncoding {
    /// See [`Byte`].
    Byte,
    /// See [`Nibble`].
    #[default]
    Nibble,
    /// See [`Mod3`].
    Mod3,
    /// See [`Min`].
    Min(Min),
    /// See [`Sparse`].
    Sparse,
    /// See [`Bit`].
    Bit,
}

impl AnyEncoding {
    /// The names of the encodings, in the order of their codes in a file.
    pub const NAMES: &'static [&'static str] = &["byte", "nibble", "mod3", "min", "sparse", "bit"];

    /// The encoding of this name. `compress` must be 1 for all but `min`.
    pub fn new(name: &str, compress: u32) -> Result<Self, Error> {
        let encoding = match name {
            "byte" => Self::Byte,
            "nibble" => Self::Nibble,
            "mod3" => Self::Mod3,
            "min" => Self::Min(Min::new(compress)?),
            "sparse" => Self::Sparse,
            "bit" => Self::Bit,
            _ => {
                return Err(Error::Unknown {
                    text: excerpt(name),
                    expected: "an encoding: byte, nibble, mod3, bit, min or sparse",
                });
            }
        };
        if encoding.compress() != compress {
            return Err(Error::Incompressible(encoding.name()));
        }
        Ok(encoding)
    }

    /// The name used in options and file names.
    pub fn name(self) -> &'static str {
        Self::NAMES[self.code() as usize - 1]
    }

    /// How many consecutive ranks share an entry.
    pub fn compress(self) -> u32 {
        match self {
            Self::Min(min) => 1 << min.shift,
            _ => 1,
        }
    }

    /// Refuses a blank rule whose distances this encoding cannot hold.
    pub fn check(self, rule: BlankRule) -> Result<(), Error> {
        match (self, rule) {
            (Self::Mod3 | Self::Bit, BlankRule::Minimized) => Err(Error::NeedsIgnored(self.name())),
            _ => Ok(()),
        }
    }

    pub(super) fn code(self) -> u32 {
        match self {
            Self::Byte => 1,
            Self::Nibble => 2,
            Self::Mod3 => 3,
            Self::Min(_) => 4,
            Self::Sparse => 5,
            Self::Bit => 6,
        }
    }
}

impl sealed::Sealed for AnyEncoding {}

impl Encoding for AnyEncoding {
    #[inline]
    fn any(self) -> AnyEncoding {
        self
    }
}
