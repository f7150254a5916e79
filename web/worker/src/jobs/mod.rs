//! One module a job.

pub mod coach;
pub mod design;
pub mod homework;
pub mod judge;
pub mod optimize;
pub mod par;
pub mod picture;
pub mod probe;
pub mod prove;
pub mod review;
pub mod solve;
pub mod symbols;
pub mod tiles;
pub mod tutor;
