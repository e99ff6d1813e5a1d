//! A prompt's text and images, checked before anything is sent.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use imagesize::ImageType;
use serde_json::{Value, json};

use crate::history::tidy;
use crate::{Error, Result};

const MIB: usize = 1 << 20;
/// Several times what any model's context holds.
const MAX_TEXT_BYTES: usize = 16 * MIB;
// DSH's own limits.
const MAX_IMAGE_BYTES: usize = 20 * MIB;
const MAX_IMAGES: usize = 20;
const MAX_TOTAL_IMAGE_BYTES: usize = 200 * MIB;
const MAX_IMAGE_SIDE: usize = 8192;
const MAX_IMAGE_PIXELS: usize = 64_000_000;

#[derive(Clone, Debug)]
pub struct Image {
    name: String,
    media_type: &'static str,
    bytes: Vec<u8>,
}

impl Image {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = read_limited(File::open(path), &format!("The image {path:?}"), MAX_IMAGE_BYTES)?;
        Self::new(&path.file_name().unwrap_or_default().to_string_lossy(), bytes)
    }

    /// The format is told by the bytes, whatever the name says.
    pub fn new(name: &str, bytes: Vec<u8>) -> Result<Self> {
        let refused = |why: &str| Error::Invalid(format!("The image {name:?} {why}."));
        let media_type = match imagesize::image_type(&bytes) {
            Ok(ImageType::Png) => "image/png",
            Ok(ImageType::Jpeg) => "image/jpeg",
            Ok(ImageType::Webp) => "image/webp",
            Ok(ImageType::Gif) => "image/gif",
            _ => return Err(refused("is not PNG, JPEG, WebP or GIF. Convert it to one of those")),
        };
        let size = imagesize::blob_size(&bytes).map_err(|_| refused("is damaged. Save it again"))?;
        let (width, height) = (size.width, size.height);
        if width.max(height) > MAX_IMAGE_SIDE || width * height > MAX_IMAGE_PIXELS {
            return Err(refused(&format!(
                "is {width}×{height}. Scale it to at most {MAX_IMAGE_SIDE} pixels a side and {} million in all",
                MAX_IMAGE_PIXELS / 1_000_000
            )));
        }
        if bytes.len() > MAX_IMAGE_BYTES {
            return Err(too_large(&format!("The image {name:?}"), MAX_IMAGE_BYTES));
        }
        Ok(Self { name: name.to_owned(), media_type, bytes })
    }
}

#[derive(Clone, Debug)]
pub struct Prompt {
    text: String,
    images: Vec<Image>,
}

impl Prompt {
    /// The text may be blank if there is an image.
    pub fn new(text: &str, images: Vec<Image>) -> Result<Self> {
        let text = tidy(text).to_owned();
        if text.is_empty() && images.is_empty() {
            return Err(Error::Invalid("The prompt is empty. Give it text or an image.".to_owned()));
        }
        if images.len() > MAX_IMAGES {
            let count = images.len();
            return Err(Error::Invalid(format!("A prompt takes {MAX_IMAGES} images, not {count}. Split it.")));
        }
        if images.iter().map(|image| image.bytes.len()).sum::<usize>() > MAX_TOTAL_IMAGE_BYTES {
            return Err(too_large("The set of images", MAX_TOTAL_IMAGE_BYTES));
        }
        Ok(Self { text, images })
    }

    /// Puts a line, such as a page's marker, after the text.
    pub fn append(&mut self, line: &str) {
        self.text = tidy(&format!("{}\n{line}", self.text)).to_owned();
    }

    pub fn image_count(&self) -> usize {
        self.images.len()
    }

    pub(crate) fn content(&self) -> Value {
        let text = (!self.text.is_empty()).then(|| json!({ "type": "text", "text": self.text }));
        let images = self.images.iter().map(|image| {
            let mut part = json!({ "type": "image", "mediaType": image.media_type, "name": image.name });
            part["data"] = BASE64_STANDARD.encode(&image.bytes).into();
            part
        });
        text.into_iter().chain(images).collect()
    }
}

/// Reads a text file, or standard input for `-`, as UTF-8 or as its byte order mark says, with `\n` for line ends.
pub fn read_text(path: &Path) -> Result<String> {
    let what = format!("The file {path:?}");
    let bytes = match path.to_str() {
        Some("-") => read_limited(Ok(std::io::stdin()), "Standard input", MAX_TEXT_BYTES),
        _ => read_limited(File::open(path), &what, MAX_TEXT_BYTES),
    }?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed || text.contains('\0') {
        return Err(Error::Invalid(format!(
            "{what} is not UTF-8, or UTF-16 with a byte order mark. Save it as UTF-8."
        )));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn read_limited(source: std::io::Result<impl Read>, what: &str, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source
        .and_then(|source| source.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::Invalid(format!("{what} cannot be read: {error}. Check the path.")))?;
    if bytes.len() > limit { Err(too_large(what, limit)) } else { Ok(bytes) }
}

fn too_large(what: &str, limit: usize) -> Error {
    Error::Invalid(format!("{what} is larger than {} MiB. Make it smaller, or give DSH its path to read.", limit / MIB))
}
