//! The parts that pages share.

mod chart;
mod controls;
mod playback;

pub use chart::{Bars, Chart, Series};
pub use controls::{Button, Checkbox, Dialog, IconButton, Select, choose, icon, stat};
pub use playback::{Playback, Stretch, Transport};
