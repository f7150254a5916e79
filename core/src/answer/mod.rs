//! What `list`, `check` and `solve` answer about one level. The fields are those of the JSON that
//! the command prints and the npm package returns, so none may be renamed or removed.

mod finding;
mod listing;
mod record;

pub use finding::{Deadlock, Finding};
pub use listing::{Details, Listing};
pub use record::{Ending, Record};
