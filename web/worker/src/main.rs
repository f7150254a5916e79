//! The module that each Web Worker runs.

mod allocator;

fn main() {
    sokoscope_worker::serve();
}
