//! Lays out the site.
//!
//! Of the app, only `index.html` and the service worker keep their names from one release to the
//! next. All else lies in one folder named after its contents, so no cache can pair files of two
//! releases.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::panic::resume_unwind;
use std::path::Path;
use std::process::Command;
use std::thread;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;
use wasm_bindgen_cli_support::Bindgen;

use crate::{manual, package};

/// Each WebAssembly module, and what `wasm-opt` should make of it.
const MODULES: [(&str, &str); 5] = [
    ("page", "-Oz"),
    ("worker", "-O3"),
    ("tiles", "-O3"),
    ("picture", "-O3"),
    ("design", "-O3"),
];
/// The files outside the release's folder: their names in the site, and their sources.
const ENTRIES: [(&str, &str); 3] = [
    ("index.html", "index.html"),
    ("about.html", "site/pages/about.html"),
    ("offline.js", "site/offline.js"),
];
/// More such files, which are copied as they are.
const COPIES: [(&str, &str); 5] = [
    ("manifest.webmanifest", "site/pages/manifest.webmanifest"),
    ("icon-192.png", "site/pages/icon-192.png"),
    ("icon-512.png", "site/pages/icon-512.png"),
    ("LICENSE.txt", "LICENSE"),
    ("THIRD-PARTY.txt", "web/THIRD-PARTY.txt"),
];
const WATCHDOG: &str = "site/watchdog.js";
/// What the app and the page about it tell browsers and search engines.
const HEAD: &str = "site/pages/head.html";
/// The variable with the site's public address. Previews of links want their picture's in full.
const URL: &str = "SOKOSCOPE_URL";
/// Files whose paths start so are large and seldom used, and are not fetched ahead of need.
const ON_DEMAND: [&str; 4] = ["tables/tiles/", "js/tiles", "js/picture", "js/design"];

pub struct Plan<'a> {
    /// Where cargo wrote the modules.
    pub modules: &'a Path,
    /// Where the generated tables are.
    pub tables: &'a Path,
    pub use_wasm_opt: bool,
    /// Keeps the functions' names for stack traces.
    pub is_quick: bool,
    pub dist: &'a Path,
}

/// Contents by path.
pub type Files = BTreeMap<String, Vec<u8>>;

pub fn assemble(plan: &Plan) -> Result<()> {
    let mut files = read_tree(Path::new("static"), "")?;
    files.retain(|path, _| !path.starts_with("css/"));
    files.insert("site.css".into(), styles()?.into_bytes());
    files.extend(read_tree(plan.tables, "tables/")?);
    let modules = thread::scope(|scope| {
        let threads =
            MODULES.map(|(name, level)| scope.spawn(move || module_files(plan, name, &[level])));
        threads.map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
    });
    for module in modules {
        files.extend(module?);
    }

    let mut hasher = DefaultHasher::new();
    files.hash(&mut hasher);
    for (_, source) in ENTRIES {
        fs::read(source)?.hash(&mut hasher);
    }
    let watchdog = fs::read_to_string(WATCHDOG)?;
    let url = std::env::var(URL).map_or(String::new(), |it| {
        it.trim_end_matches('/').to_owned() + "/"
    });
    let head = fs::read_to_string(HEAD)?.replace("{{url}}", &url);
    (&watchdog, &head).hash(&mut hasher);
    let icons = String::from_utf8(files.remove("icons.svg").unwrap_or_default())?;
    let release = format!("app-{:016x}", hasher.finish());

    if plan.dist.exists() {
        fs::remove_dir_all(plan.dist)?;
    }
    write_tree(&plan.dist.join(&release), &files)?;
    write_tree(plan.dist, &manual::pages(&release)?)?;
    let paths = files.keys().map(String::as_str);
    let is_on_demand = |path: &str| ON_DEMAND.iter().any(|start| path.starts_with(start));
    let ahead: Vec<&str> = paths.filter(|path| !is_on_demand(path)).collect();
    for (name, source) in ENTRIES {
        let text = fs::read_to_string(source)?
            .replace("{{head}}", head.trim_end())
            .replace("{{release}}", &release)
            .replace("{{files}}", &ahead.join(" "))
            .replace("{{watchdog}}", &watchdog)
            .replace("{{icons}}", &icons.replace(" id=\"", " id=\"icon-"));
        fs::write(plan.dist.join(name), text)?;
    }
    for (name, source) in COPIES {
        fs::copy(source, plan.dist.join(name))?;
    }
    println!("Wrote {} ({release})", plan.dist.display());
    Ok(())
}

/// The style sheets as one. A file whose name starts with a digit is for every page. Any other is
/// confined to the page that its name starts with, so that it cannot reach another's elements.
fn styles() -> Result<String> {
    let mut all = String::new();
    for (name, contents) in read_tree(Path::new("static/css"), "")? {
        let (rules, page) = (String::from_utf8(contents)?, name.split(['-', '.']).next());
        match page.filter(|page| page.parse::<u8>().is_err()) {
            Some(page) => all += &format!(":where([data-page={page}]) {{\n{rules}}}\n"),
            None => all += &rules,
        }
    }
    Ok(all)
}

/// A module ready for the browser, and the JavaScript that loads it. They are kept for next time.
pub fn module_files(plan: &Plan, name: &str, flags: &[&str]) -> Result<Files> {
    let input = plan.modules.join(format!("{name}.wasm"));
    let form = match (plan.use_wasm_opt, plan.is_quick) {
        (true, _) => "optimised",
        (false, true) => "named",
        (false, false) => "bound",
    };
    let out = plan.modules.join(form).join(name);
    let stamp = out.with_extension("done");
    let changed = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    if changed(&stamp) <= changed(&input).max(changed(&std::env::current_exe()?)) {
        if out.exists() {
            fs::remove_dir_all(&out)?;
        }
        bind(plan, name, flags, &input, &out)?;
        fs::write(stamp, name)?;
    }
    read_tree(&out, "js/")
}

fn bind(plan: &Plan, name: &str, flags: &[&str], input: &Path, out: &Path) -> Result<()> {
    Bindgen::new()
        .input_path(input)
        .web(true)?
        .typescript(false)
        // The package's module is in a script, and a bundler would look for any file that is named.
        .omit_default_module_path(name == package::MODULE)
        .remove_name_section(!plan.is_quick && !plan.use_wasm_opt)
        .generate(out)?;
    let module = out.join(format!("{name}_bg.wasm"));
    if plan.use_wasm_opt {
        // Sorted by name, the copies of a generic function lie together and compress better.
        let status = Command::new("wasm-opt")
            .args(flags)
            .arg("--reorder-functions-by-name")
            .args(["--strip-debug", "--strip-producers", "--output"])
            .args([&module, &module])
            .status()?;
        ensure!(status.success(), "wasm-opt failed on {}", module.display());
    }
    Ok(())
}

fn write_tree(root: &Path, files: &Files) -> Result<()> {
    for (path, contents) in files {
        let path = root.join(path);
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        fs::write(path, contents)?;
    }
    Ok(())
}

pub fn read_tree(root: &Path, prefix: &str) -> Result<Files> {
    let mut files = Files::new();
    for entry in WalkDir::new(root) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(root)?.to_str();
            let path = path.context("a file name is not UTF-8")?.replace('\\', "/");
            files.insert(format!("{prefix}{path}"), fs::read(entry.path())?);
        }
    }
    Ok(files)
}
