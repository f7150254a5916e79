//! Compiles only while nothing under the core links `std`, whose panic handler would clash with
//! this one (error E0152).

#![no_std]

pub use sokoscope_core::solve::Solver;

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
