//! Compressing responses: quickly for a page that is drawn for one request, and well for a body
//! that is kept. docs/performance.md has the figures behind the choices.

use std::io::Write;
use std::sync::OnceLock;

use axum::body::Bytes;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::{IntoResponse, Response};
use flate2::write::GzEncoder;
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;

/// Brotli's last two levels would keep the first visitor waiting.
const BROTLI_LEVEL: u32 = 9;
const BROTLI_WINDOW_BITS: u32 = 18;

/// The inner layer, then the outer. Brotli costs twice what the others do, so it is left for a
/// client that takes nothing else.
pub fn layers() -> [CompressionLayer; 2] {
    let quick = || CompressionLayer::new().quality(CompressionLevel::Precise(1));
    [quick().no_br(), quick().no_gzip().no_zstd()]
}

/// The form in which a client gets a kept body.
#[derive(Clone, Copy)]
pub enum Encoding {
    Brotli,
    Gzip,
    Plain,
}

impl Encoding {
    pub fn accepted(headers: &HeaderMap) -> Self {
        let list = headers.get(header::ACCEPT_ENCODING).and_then(|list| list.to_str().ok());
        let takes = |name: &str| {
            list.unwrap_or_default().split(',').any(|entry| {
                let (coding, weight) = entry.split_once(';').unwrap_or((entry, ""));
                let weight = weight.trim().strip_prefix("q=").and_then(|q| q.parse::<f32>().ok());
                coding.trim().eq_ignore_ascii_case(name) && weight != Some(0.0)
            })
        };
        match () {
            () if takes("br") => Self::Brotli,
            () if takes("gzip") => Self::Gzip,
            () => Self::Plain,
        }
    }
}

/// A body that is sent many times, and compressed once in each form that is asked for.
pub struct KeptBody {
    plain: Bytes,
    brotli: OnceLock<Option<Bytes>>,
    gzip: OnceLock<Option<Bytes>>,
}

impl KeptBody {
    pub fn new(plain: impl Into<Bytes>) -> Self {
        Self { plain: plain.into(), brotli: OnceLock::new(), gzip: OnceLock::new() }
    }

    pub fn response(
        &self,
        encoding: Encoding,
        kind: &'static str,
        caching: &'static str,
    ) -> Response {
        let (name, packed) = match encoding {
            Encoding::Brotli => ("br", self.brotli.get_or_init(|| brotli(&self.plain))),
            Encoding::Gzip => ("gzip", self.gzip.get_or_init(|| gzip(&self.plain))),
            Encoding::Plain => ("", &None),
        };
        let mut response = packed.as_ref().unwrap_or(&self.plain).clone().into_response();
        let headers = [
            (header::CONTENT_TYPE, kind),
            (header::CACHE_CONTROL, caching),
            (header::VARY, "accept-encoding"),
        ];
        let coding = packed.is_some().then_some((header::CONTENT_ENCODING, name));
        for (name, value) in headers.into_iter().chain(coding) {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        response
    }
}

fn brotli(plain: &[u8]) -> Option<Bytes> {
    let mut encoder =
        brotli::CompressorWriter::new(Vec::new(), 4096, BROTLI_LEVEL, BROTLI_WINDOW_BITS);
    encoder.write_all(plain).ok()?;
    Some(encoder.into_inner().into())
}

fn gzip(plain: &[u8]) -> Option<Bytes> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::best());
    encoder.write_all(plain).ok()?;
    encoder.finish().ok().map(Bytes::from)
}
