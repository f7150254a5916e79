//! Lets the core's types travel in messages: mark a field `#[serde(with = "wire")]`.

use std::rc::Rc;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sokoscope_core::deadlock::{Detector, DetectorSet};
use sokoscope_core::lab::Measure;
use sokoscope_core::level::{Cell, Direction, Level, Position};
use sokoscope_core::optimize::Prefer;
use sokoscope_core::play::Push;
use sokoscope_core::solve::{Goal, Method};

/// A type that travels as a plainer one.
pub trait Wire: Sized {
    type Plain: Serialize + DeserializeOwned;

    fn pack(&self) -> Self::Plain;

    fn unpack(plain: Self::Plain) -> Option<Self>;
}

pub fn serialize<T: Wire, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    value.pack().serialize(serializer)
}

pub fn deserialize<'de, T: Wire, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    T::unpack(T::Plain::deserialize(deserializer)?).ok_or_else(|| Error::custom("invalid value"))
}

/// Each of these travels as its place in its `ALL`.
macro_rules! listed {
    ($($kind:ty),*) => {$(
        impl Wire for $kind {
            type Plain = u8;

            fn pack(&self) -> u8 {
                Self::ALL.iter().take_while(|&other| other != self).count() as u8
            }

            fn unpack(place: u8) -> Option<Self> {
                Self::ALL.get(usize::from(place)).copied()
            }
        }
    )*};
}

listed!(Detector, Direction, Goal, Measure, Method, Prefer);

impl Wire for DetectorSet {
    type Plain = String;

    fn pack(&self) -> String {
        self.to_string()
    }

    fn unpack(names: String) -> Option<Self> {
        names.parse().ok()
    }
}

impl Wire for Level {
    type Plain = String;

    fn pack(&self) -> String {
        self.xsb(self.start())
    }

    fn unpack(xsb: String) -> Option<Self> {
        Self::from_rows(xsb.split('\n')).ok()
    }
}

impl Wire for Cell {
    type Plain = u16;

    fn pack(&self) -> u16 {
        u16::from_be_bytes([self.row, self.column])
    }

    fn unpack(plain: u16) -> Option<Self> {
        let [row, column] = plain.to_be_bytes();
        Some(Self::new(row, column))
    }
}

impl Wire for Push {
    type Plain = u32;

    fn pack(&self) -> u32 {
        u32::from(self.from.pack()) << 8 | u32::from(self.direction.pack())
    }

    fn unpack(plain: u32) -> Option<Self> {
        Some(Self {
            from: Cell::unpack((plain >> 8) as u16)?,
            direction: Direction::unpack(plain as u8)?,
        })
    }
}

impl Wire for Position {
    type Plain = Vec<u16>;

    fn pack(&self) -> Vec<u16> {
        let cells = self.boxes().chain([self.player()]);
        cells.map(|cell| cell.pack()).collect()
    }

    fn unpack(plain: Vec<u16>) -> Option<Self> {
        let mut cells = Vec::<Cell>::unpack(plain)?;
        Some(Self::new(cells.pop()?, cells))
    }
}

impl<T: Wire> Wire for Vec<T> {
    type Plain = Vec<T::Plain>;

    fn pack(&self) -> Self::Plain {
        self.iter().map(T::pack).collect()
    }

    fn unpack(plain: Self::Plain) -> Option<Self> {
        plain.into_iter().map(T::unpack).collect()
    }
}

impl<T: Wire> Wire for Option<T> {
    type Plain = Option<T::Plain>;

    fn pack(&self) -> Self::Plain {
        self.as_ref().map(T::pack)
    }

    fn unpack(plain: Self::Plain) -> Option<Self> {
        plain.map_or(Some(None), |plain| T::unpack(plain).map(Some))
    }
}

impl<T: Wire> Wire for Rc<T> {
    type Plain = T::Plain;

    fn pack(&self) -> Self::Plain {
        T::pack(self)
    }

    fn unpack(plain: Self::Plain) -> Option<Self> {
        T::unpack(plain).map(Rc::new)
    }
}
