//! Reads a level from a picture, and learns a game's tiles from a corrected one.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, ImageResult, imageops};
use js_sys::{JSON, Uint8Array, Uint8ClampedArray};
use serde::{Deserialize, Serialize};
use sokoscope_pictures::{Picture, Placement, Reading, Shortlist, Skin};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use crate::protocol::encode;
use crate::{Job, Link};

pub const UNDECODED: &str =
    "This browser cannot open the picture. It may be damaged, or need saving as a PNG";
const WITHHELD: &str = "This browser's protection against fingerprinting hides the picture's pixels. Save it as a PNG or JPEG, which can be read all the same";

/// A picture that has yet to be decoded, and what is remembered of others.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub file: JsValue,
    /// The width and height at which it is read.
    pub size: [u32; 2],
    /// Skins as they are stored.
    pub skins: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Recognise {
    pub snapshot: Snapshot,
    /// Where the user says that the board lies.
    pub placement: Option<Placement>,
}

/// Lets the solver choose a reading. It runs where the solver is, apart from the recogniser.
#[derive(Serialize, Deserialize)]
pub struct Settle(pub Shortlist);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Memorise {
    pub snapshot: Snapshot,
    pub reading: Reading,
}

#[derive(Serialize, Deserialize)]
pub struct Learnt {
    /// The skin to store.
    pub skin: String,
    /// Whether it takes the place of each older one.
    pub replaces: Vec<bool>,
}

#[wasm_bindgen(raw_module = "./pixels.js")]
extern "C" {
    #[wasm_bindgen(js_name = isCanvasReadable)]
    fn is_canvas_readable() -> bool;
    #[wasm_bindgen(catch)]
    async fn pixels(file: &JsValue, width: u32, height: u32) -> Result<JsValue, JsValue>;
}

/// The pixels of a PNG or JPEG, without a canvas.
fn decode(bytes: &[u8], [width, height]: [u32; 2]) -> ImageResult<Vec<u8>> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let mut decoder = reader.into_decoder()?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from(DynamicImage::from_decoder(decoder)?.into_rgba8());
    image.apply_orientation(orientation);
    Ok(imageops::thumbnail(&image.into_rgba8(), width, height).into_raw())
}

impl Snapshot {
    /// Decodes the picture, and hands it to `work`.
    async fn open<T>(&self, work: impl FnOnce(&Picture) -> T) -> Result<T, String> {
        let [width, height] = self.size;
        let rgba = if is_canvas_readable() {
            let decoded = pixels(&self.file, width, height).await;
            let rgba = decoded.and_then(JsValue::dyn_into::<Uint8ClampedArray>);
            rgba.map_err(|_| UNDECODED)?.to_vec()
        } else {
            let buffer = JsFuture::from(self.file.unchecked_ref::<Blob>().array_buffer()).await;
            let bytes = Uint8Array::new(&buffer.map_err(|_| UNDECODED)?).to_vec();
            decode(&bytes, self.size).map_err(|error| match error {
                ImageError::Unsupported(_) => WITHHELD,
                _ => UNDECODED,
            })?
        };
        Ok(work(&Picture::owning(width, height, rgba)))
    }

    /// Each stored skin, unless it is damaged.
    fn skins(&self) -> impl Iterator<Item = Option<Skin>> {
        let parse = |text: &String| serde_wasm_bindgen::from_value(JSON::parse(text).ok()?).ok();
        self.skins.iter().map(parse)
    }
}

impl Job for Recognise {
    const NAME: &'static str = "recognise";
    const MODULE: &'static str = "picture";
    /// A failure is shown beside the picture, and not as a notice.
    type Report = Result<Shortlist, String>;
    type Command = ();

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let skins: Vec<Skin> = self.snapshot.skins().flatten().collect();
        let read = |picture: &Picture| match self.placement {
            Some(placement) => sokoscope_pictures::read_on(picture, &placement, &skins),
            None => sokoscope_pictures::read(picture, &skins),
        };
        let outcome = self.snapshot.open(read).await;
        link.report(&outcome.and_then(|read| read.map_err(|error| error.to_string())));
        Ok(())
    }
}

impl Job for Settle {
    const NAME: &'static str = "settle";
    type Report = Reading;
    type Command = ();

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        link.report(&self.0.settle());
        Ok(())
    }
}

impl Job for Memorise {
    const NAME: &'static str = "memorise";
    const MODULE: &'static str = "picture";
    type Report = Learnt;
    type Command = ();

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let learn = |picture: &Picture| Skin::learn(picture, &self.reading);
        let mut skin = self.snapshot.open(learn).await?;
        let inherit = |older: Option<Skin>| older.is_some_and(|older| skin.inherit(&older));
        let replaces = self.snapshot.skins().map(inherit).collect();
        let skin = JSON::stringify(&encode(&skin)).unwrap_throw().into();
        link.report(&Learnt { skin, replaces });
        Ok(())
    }
}
