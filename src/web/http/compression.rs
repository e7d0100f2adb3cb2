//! Compressing responses: quickly for a page that is drawn for one request, and well for a body
//! that is kept. docs/performance.md has the figures behind the choices.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use async_compression::Level;
use async_compression::brotli::EncoderParams;
use async_compression::tokio::bufread::{BrotliEncoder, GzipEncoder};
use axum::body::{Bytes, HttpBody, to_bytes};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use tokio::io::{AsyncRead, AsyncReadExt};
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;
use zstd::bulk::Compressor;

/// Brotli's last two levels would keep the first visitor waiting.
const BROTLI_LEVEL: Level = Level::Precise(9);
const BROTLI_WINDOW_BITS: i32 = 18;

/// A smaller body gains nothing, and a larger one is left to the layers, which work piece by piece.
const ZSTD_SIZES: RangeInclusive<u64> = 256..=1 << 20;

/// For a client that takes no Zstandard: the inner layer, then the outer. Brotli costs twice what
/// gzip does, so it is left for one that takes nothing else.
pub fn layers() -> [CompressionLayer; 2] {
    let quick = || CompressionLayer::new().quality(CompressionLevel::Precise(1));
    [quick().no_br(), quick().no_gzip()]
}

pub fn takes(headers: &HeaderMap, name: &str) -> bool {
    let list = headers.get(header::ACCEPT_ENCODING).and_then(|list| list.to_str().ok());
    list.unwrap_or_default().split(',').any(|entry| {
        let (coding, weight) = entry.split_once(';').unwrap_or((entry, ""));
        let weight = weight.trim().strip_prefix("q=").and_then(|q| q.parse::<f32>().ok());
        coding.trim().eq_ignore_ascii_case(name) && weight != Some(0.0)
    })
}

/// Compresses a text in one go. A layer would set up a new compressor for each, which costs more
/// than compressing a board does.
pub async fn with_zstd(response: Response) -> Response {
    thread_local!(static COMPRESSOR: RefCell<Option<Compressor<'static>>> = RefCell::new(Compressor::new(1).ok()));
    let headers = response.headers();
    let is_text =
        headers.get(header::CONTENT_TYPE).is_some_and(|it| it.as_bytes().starts_with(b"text/"));
    let fits = response.body().size_hint().exact().is_some_and(|size| ZSTD_SIZES.contains(&size));
    if !is_text || !fits || headers.contains_key(header::CONTENT_ENCODING) {
        return response;
    }
    let (mut head, body) = response.into_parts();
    let Ok(plain) = to_bytes(body, usize::MAX).await else {
        return StatusCode::INTERNAL_SERVER_ERROR.into_response();
    };
    let Some(packed) = COMPRESSOR.with_borrow_mut(|it| it.as_mut()?.compress(&plain).ok()) else {
        return Response::from_parts(head, plain.into());
    };
    head.headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("zstd"));
    head.headers.insert(header::CONTENT_LENGTH, packed.len().into());
    head.headers.append(header::VARY, HeaderValue::from_static("accept-encoding"));
    Response::from_parts(head, packed.into())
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
        match () {
            () if takes(headers, "br") => Self::Brotli,
            () if takes(headers, "gzip") => Self::Gzip,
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
    let params = EncoderParams::default().quality(BROTLI_LEVEL).window_size(BROTLI_WINDOW_BITS);
    all_of(BrotliEncoder::with_params(plain, params))
}

fn gzip(plain: &[u8]) -> Option<Bytes> {
    all_of(GzipEncoder::with_quality(plain, Level::Best))
}

/// These are the layers' own encoders, so each codec is compiled once. Over a slice they never wait.
fn all_of(mut encoder: impl AsyncRead + Unpin) -> Option<Bytes> {
    let mut packed = Vec::new();
    encoder.read_to_end(&mut packed).now_or_never()?.ok()?;
    Some(packed.into())
}
