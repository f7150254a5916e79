//! Assembles the static site in `dist/` and serves it. `./dev` runs this from the checkout's root.

mod assemble;
mod serve;

use std::path::Path;

const DIST: &str = "dist";

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments[..] {
        ["assemble", modules, tables, ref flags @ ..] => assemble::assemble(&assemble::Plan {
            modules: Path::new(modules),
            tables: Path::new(tables),
            use_wasm_opt: flags.contains(&"--wasm-opt"),
            is_quick: flags.contains(&"--quick"),
            dist: Path::new(
                (flags.iter())
                    .find_map(|flag| flag.strip_prefix("--into="))
                    .unwrap_or(DIST),
            ),
        }),
        ["serve"] => serve::serve(Path::new(DIST)),
        _ => anyhow::bail!(
            "usage: site assemble WASM_DIR TABLES_DIR [--wasm-opt] [--quick] [--into=DIR] | site serve"
        ),
    }
}
