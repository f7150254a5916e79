//! Fetches the tables that the site build generates.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::sync::{Arc, OnceLock};

use js_sys::{Array, Promise, Uint8Array};
use sokoscope_core::deadlock::LocalPatterns;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{
    ReadableStreamDefaultReader, ReadableStreamReadResult, RequestCache, RequestInit, Response,
};

use crate::protocol::ToPage;
use crate::serve::{post, scope};

/// Fetches the file `name` from the site's `tables` folder and hands its bytes to `verify`.
/// `progress` hears how many bytes have come so far.
///
/// A copy that fails is fetched once more past every cache. The error names the cause.
pub async fn load<T, E: Display>(
    name: &str,
    mut progress: impl FnMut(usize),
    verify: impl Fn(&[u8]) -> Result<T, E>,
) -> Result<T, String> {
    let mut attempt = async |cache| match fetch(name, cache, &mut progress).await {
        Ok(bytes) => verify(&bytes).map_err(|error| error.to_string()),
        Err(_) => Err("it could not be fetched".to_owned()),
    };
    match attempt(RequestCache::Default).await {
        Err(_) => attempt(RequestCache::Reload).await,
        table => table,
    }
}

async fn fetch(
    name: &str,
    cache: RequestCache,
    progress: &mut dyn FnMut(usize),
) -> Result<Vec<u8>, JsValue> {
    let options = RequestInit::new();
    options.set_cache(cache);
    // The page names each worker after its bindings in `js/`, which may not be its own address.
    let address = format!("{}/../../tables/{name}", scope().name());
    let request = scope().fetch_with_str_and_init(&address, &options);
    let response: Response = JsFuture::from(request).await?.unchecked_into();
    let body = response.body().filter(|_| response.ok());
    let reader = ReadableStreamDefaultReader::new(&body.ok_or(JsValue::NULL)?)?;
    let mut bytes = Vec::new();
    loop {
        let chunk: ReadableStreamReadResult = JsFuture::from(reader.read()).await?.unchecked_into();
        if chunk.get_done() == Some(true) {
            return Ok(bytes);
        }
        bytes.extend(chunk.get_value().unchecked_into::<Uint8Array>().to_vec());
        progress(bytes.len());
    }
}

/// The longest that a job waits for the pattern table, which is small.
pub const PATIENCE_SECONDS: f64 = 4.0;
const WITHOUT_PATTERNS: &str = "Working without the table of deadlock patterns";

static PATTERNS: OnceLock<Arc<LocalPatterns>> = OnceLock::new();

thread_local! {
    /// The download of the patterns. It outlives the job that began it.
    static DOWNLOAD: RefCell<Option<Promise>> = RefCell::default();
    /// Whether a job has given up on that download, so that the next need not wait for it.
    static IS_OVERDUE: Cell<bool> = const { Cell::new(false) };
}

/// The local deadlock patterns. If they cannot be had soon, the page is told and the job goes on.
pub async fn patterns() -> Option<Arc<LocalPatterns>> {
    patterns_within(PATIENCE_SECONDS).await
}

pub async fn patterns_within(seconds: f64) -> Option<Arc<LocalPatterns>> {
    if PATTERNS.get().is_none() && !IS_OVERDUE.get() {
        let start = || future_to_promise(download_patterns());
        let download =
            DOWNLOAD.with_borrow_mut(|download| download.get_or_insert_with(start).clone());
        let deadline = Promise::new(&mut |resolve, _| {
            let milliseconds = (seconds * 1000.0) as i32;
            _ = scope()
                .set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, milliseconds);
        });
        _ = JsFuture::from(Promise::race(&Array::of2(&download, &deadline))).await;
        if DOWNLOAD.with_borrow(Option::is_some) {
            IS_OVERDUE.set(true);
            warn("it has not arrived");
        }
    }
    PATTERNS.get().cloned()
}

async fn download_patterns() -> Result<JsValue, JsValue> {
    match load("patterns.bin", |_| (), LocalPatterns::from_bytes).await {
        Ok(table) => {
            _ = PATTERNS.set(Arc::new(table));
            post(&ToPage::Withdrawal(WITHOUT_PATTERNS.into()));
        }
        Err(cause) => warn(&cause),
    }
    DOWNLOAD.take();
    IS_OVERDUE.set(false);
    Ok(JsValue::NULL)
}

fn warn(cause: &str) {
    post(&ToPage::Warning(format!(
        "{WITHOUT_PATTERNS}: {cause}. Results are still correct, but some deadlocks may be seen later."
    )));
}
