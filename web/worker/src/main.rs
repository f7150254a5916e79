//! The module that each Web Worker runs.

fn main() {
    sokoscope_worker::serve();
}
