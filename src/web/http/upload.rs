//! A form that may carry a picture.

use std::time::Duration;

use axum::body::HttpBody;
use axum::extract::{FromRequest, Request};
use axum::http::{HeaderMap, StatusCode, header};
use futures_util::StreamExt;
use multer::{Constraints, Multipart, SizeLimit};

use super::error::PageError;
use super::form::Fields;
use crate::puzzle::input::bitmap;

const PICTURE_FIELD: &str = "picture";
const MOST_OTHER_FIELDS: usize = 8;
const MOST_FIELD_BYTES: u64 = 1024;
/// A picture at its limit, and the rest of its form.
pub const MAX_UPLOAD_BYTES: usize = bitmap::MAX_BYTES + 16 * 1024;
const LONGEST_DRAIN: Duration = Duration::from_secs(20);

pub struct Upload {
    pub fields: Fields,
    /// `None` for an ordinary form. A refusal is kept here, so that the form's own page can tell it.
    pub picture: Option<Result<Vec<u8>, PageError>>,
}

pub fn boundary(headers: &HeaderMap) -> Option<String> {
    multer::parse_boundary(headers.get(header::CONTENT_TYPE)?.to_str().ok()?).ok()
}

impl<S: Sync> FromRequest<S> for Upload {
    type Rejection = PageError;

    async fn from_request(request: Request, state: &S) -> Result<Self, PageError> {
        let Some(boundary) = boundary(request.headers()) else {
            return Ok(Self { fields: Fields::from_request(request, state).await?, picture: None });
        };
        let is_too_long = request.body().size_hint().lower() > MAX_UPLOAD_BYTES as u64;
        let (mut body, mut fields) = (request.into_body().into_data_stream(), Vec::new());
        let picture = if is_too_long {
            // A browser shows no answer if the connection closes while it is still sending.
            tokio::spawn(tokio::time::timeout(LONGEST_DRAIN, async move {
                while let Some(Ok(_)) = body.next().await {}
            }));
            Err(too_long())
        } else {
            let limit =
                SizeLimit::new().whole_stream(MAX_UPLOAD_BYTES as u64).per_field(MOST_FIELD_BYTES);
            let limits = Constraints::new()
                .size_limit(limit.for_field(PICTURE_FIELD, MAX_UPLOAD_BYTES as u64));
            read(Multipart::with_constraints(body, boundary, limits), &mut fields)
                .await
                .map_err(refusal)
        };
        Ok(Self { fields: Fields::new(fields), picture: Some(picture) })
    }
}

async fn read(
    mut parts: Multipart<'_>,
    fields: &mut Vec<(String, String)>,
) -> multer::Result<Vec<u8>> {
    let mut picture = Vec::new();
    while let Some(part) = parts.next_field().await? {
        match part.name().unwrap_or_default().to_owned() {
            name if name == PICTURE_FIELD => picture = part.bytes().await?.into(),
            name if fields.len() < MOST_OTHER_FIELDS => fields.push((name, part.text().await?)),
            _ => {}
        }
    }
    Ok(picture)
}

fn too_long() -> PageError {
    PageError::new(StatusCode::PAYLOAD_TOO_LARGE, bitmap::too_long())
}

fn refusal(error: multer::Error) -> PageError {
    match error {
        multer::Error::StreamSizeExceeded { .. } => too_long(),
        _ => PageError::bad_request(
            "The form was cut off or damaged on its way. Send the picture again.",
        ),
    }
}
