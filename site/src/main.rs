//! Assembles the static site in `dist/` and serves it, and lays out the npm package. `./dev` runs
//! this from the checkout's root.

mod assemble;
mod manual;
mod package;
mod serve;

use std::path::Path;

const DIST: &str = "dist";

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments[..] {
        [
            command @ ("assemble" | "package"),
            modules,
            tables,
            ref flags @ ..,
        ] => {
            let into = flags.iter().find_map(|flag| flag.strip_prefix("--into="));
            let plan = assemble::Plan {
                modules: Path::new(modules),
                tables: Path::new(tables),
                use_wasm_opt: flags.contains(&"--wasm-opt"),
                is_quick: flags.contains(&"--quick"),
                dist: Path::new(into.unwrap_or(DIST)),
            };
            match command {
                "package" => package::lay_out(&plan),
                _ => assemble::assemble(&plan),
            }
        }
        ["serve"] => serve::serve(Path::new(DIST)),
        _ => anyhow::bail!(
            "usage: site assemble|package WASM_DIR TABLES_DIR [--wasm-opt] [--quick] [--into=DIR] | site serve"
        ),
    }
}
