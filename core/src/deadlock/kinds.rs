//! The detectors' names, and sets of them.

use alloc::string::String;
use core::{fmt, str::FromStr};

/// One way to prove a position dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Detector {
    /// A box off goal with walls on two perpendicular sides.
    Corner,
    /// A box on a square from which no goal can be reached.
    DeadSquare,
    /// Boxes that can never move again, one of them off goal.
    Freeze,
    /// A closed diagonal chain that cannot be opened.
    Diagonal,
    /// No way to give each box its own goal.
    Matching,
    /// An area that the player cannot enter and cannot put right.
    Corral,
    /// A few boxes that a pattern database knows to be dead.
    Pattern,
    /// What only a complete search shows. It cannot be chosen, and is not among [`ALL`](Self::ALL).
    Search,
}

impl Detector {
    /// Every detector, in the order in which they run.
    pub const ALL: &'static [Self] = &[
        Self::Corner,
        Self::DeadSquare,
        Self::Freeze,
        Self::Diagonal,
        Self::Matching,
        Self::Corral,
        Self::Pattern,
    ];

    /// The name used in options and results.
    pub const fn name(self) -> &'static str {
        [
            "corner",
            "dead-square",
            "freeze",
            "diagonal",
            "matching",
            "corral",
            "pattern",
            "search",
        ][self as usize]
    }
}

/// A choice of detectors. It parses from, and displays as, `all`, `none` or names with commas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DetectorSet(u16);

impl DetectorSet {
    /// No detector.
    pub const NONE: Self = Self(0);
    /// Every detector.
    pub const ALL: Self = Self((1 << Detector::ALL.len()) - 1);

    /// Whether `detector` is chosen.
    #[inline]
    pub const fn contains(self, detector: Detector) -> bool {
        self.0 >> detector as u16 & 1 != 0
    }

    /// This set and `detector`.
    #[must_use]
    pub const fn with(self, detector: Detector) -> Self {
        Self(self.0 | 1 << detector as u16)
    }

    /// This set less `detector`.
    #[must_use]
    pub const fn without(self, detector: Detector) -> Self {
        Self(self.0 & !(1 << detector as u16))
    }

    /// The detectors in both sets.
    #[must_use]
    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The chosen detectors, in the order in which they run.
    pub fn iter(self) -> impl Iterator<Item = Detector> {
        Detector::ALL
            .iter()
            .copied()
            .filter(move |&detector| self.contains(detector))
    }
}

impl FromIterator<Detector> for DetectorSet {
    fn from_iter<I: IntoIterator<Item = Detector>>(detectors: I) -> Self {
        detectors.into_iter().fold(Self::NONE, Self::with)
    }
}

/// A name that is no detector's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "unknown detector {0:?}: choose all, none, or from corner, dead-square, freeze, diagonal, matching, corral and pattern"
)]
pub struct UnknownDetector(String);

impl FromStr for DetectorSet {
    type Err = UnknownDetector;

    fn from_str(list: &str) -> Result<Self, UnknownDetector> {
        list.split(',')
            .map(str::trim)
            .try_fold(Self::NONE, |set, name| {
                let is = |other: &str| name.eq_ignore_ascii_case(other);
                match Self::ALL.iter().find(|detector| is(detector.name())) {
                    Some(detector) => Ok(set.with(detector)),
                    None if is("all") => Ok(Self::ALL),
                    None if is("none") => Ok(set),
                    None => Err(UnknownDetector(name.into())),
                }
            })
    }
}

impl fmt::Display for DetectorSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NONE => f.write_str("none"),
            Self::ALL => f.write_str("all"),
            _ => self.iter().enumerate().try_for_each(|(index, detector)| {
                write!(
                    f,
                    "{}{}",
                    if index == 0 { "" } else { "," },
                    detector.name()
                )
            }),
        }
    }
}
