//! Fetches the tables that the site build generates.

use std::fmt::Display;
use std::sync::{Arc, OnceLock};

use js_sys::Uint8Array;
use sokoscope_core::deadlock::LocalPatterns;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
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
    let request = scope().fetch_with_str_and_init(&format!("../tables/{name}"), &options);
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

/// The local deadlock patterns. If they cannot be had, the page is told and the job goes on.
pub async fn patterns() -> Option<Arc<LocalPatterns>> {
    static TABLE: OnceLock<Arc<LocalPatterns>> = OnceLock::new();
    if TABLE.get().is_none() {
        match load("patterns.bin", |_| (), LocalPatterns::from_bytes).await {
            Ok(table) => _ = TABLE.set(Arc::new(table)),
            Err(cause) => post(&ToPage::Warning(format!(
                "Working without the table of deadlock patterns: {cause}. \
                 Results are still correct, but some deadlocks may be seen later."
            ))),
        }
    }
    TABLE.get().cloned()
}
