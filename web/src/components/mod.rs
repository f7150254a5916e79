//! The parts that pages share.

mod chart;
mod controls;
mod dialog;
mod playback;
mod zoom;

pub use chart::{Bars, Chart, Series};
pub use controls::{Button, Checkbox, IconButton, Menu, Select, choose, icon, stat};
pub use dialog::{Dialog, use_dialog_history};
pub use playback::{Playback, Transport};
pub use zoom::Zoom;
