//! The work that pages hand to Web Workers, and the messages between the two.
//!
//! A [`Job`] is a request that knows how to run. To add one, write a file under [`jobs`] and name
//! its type in one of the WebAssembly modules in `bin/`.

pub mod jobs;
mod link;
pub mod protocol;
mod serve;
pub mod tables;

use serde::{Serialize, de::DeserializeOwned};

pub use link::Link;
pub use serve::{Runner, serve};

/// Something for a worker to do.
pub trait Job: Serialize + DeserializeOwned + 'static {
    /// Tells this job's messages from the others'.
    const NAME: &'static str;
    /// The module in `bin/` that runs it.
    const MODULE: &'static str = "worker";
    /// What the job tells the page, as often as it likes.
    type Report: Serialize + DeserializeOwned;
    /// What the page may tell the running job.
    type Command: Serialize + DeserializeOwned;

    /// Does the work. Cancelling drops the future, so it should await something now and then.
    /// An error is a sentence for the user.
    fn run(self, link: &Link<Self>) -> impl Future<Output = Result<(), String>>;
}
