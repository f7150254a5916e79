//! A static file server for one's own machine.

use std::fs::File;
use std::path::{Component, Path};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, ResponseBox, Server};

/// A steady port keeps what the browser stores from one run to the next.
const USUAL_PORT: u16 = 8080;

pub fn serve(root: &Path) -> Result<()> {
    let server = match std::env::var("PORT") {
        Ok(port) => listen(port.parse()?)?,
        Err(_) => listen(USUAL_PORT).or_else(|_| listen(0))?,
    };
    println!("Sokoscope is at http://{}/", server.server_addr());
    for request in server.incoming_requests() {
        let response = find(root, request.url()).unwrap_or_else(|| {
            Response::from_string("Not found")
                .with_status_code(404)
                .boxed()
        });
        // A browser may hang up at any time, which is no fault of ours.
        let _ = request.respond(response);
    }
    Ok(())
}

fn listen(port: u16) -> Result<Server> {
    Server::http(("127.0.0.1", port)).map_err(|error| anyhow!("cannot use port {port}: {error}"))
}

fn find(root: &Path, url: &str) -> Option<ResponseBox> {
    let path = match url.split('?').next()?.trim_start_matches('/') {
        "" => Path::new("index.html"),
        path => Path::new(path),
    };
    let is_inside = path
        .components()
        .all(|part| matches!(part, Component::Normal(_)));
    let media_type = match path.extension()?.to_str()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css",
        "js" => "text/javascript",
        "png" => "image/png",
        "svg" => "image/svg+xml",
        "txt" => "text/plain; charset=utf-8",
        "wasm" => "application/wasm",
        "webmanifest" => "application/manifest+json",
        _ => "application/octet-stream",
    };
    let file = File::open(is_inside.then(|| root.join(path))?).ok()?;
    let header = Header::from_bytes("Content-Type", media_type).ok()?;
    // A sandboxed frame has no origin, and gets no script without this.
    let sharing = Header::from_bytes("Access-Control-Allow-Origin", "*").ok()?;
    // Without chunks the length is sent, which progress bars need.
    let response = Response::from_file(file).with_chunked_threshold(usize::MAX);
    Some(response.with_header(header).with_header(sharing).boxed())
}
