//! Forms and queries as plain pairs. Keys may repeat, and every refusal is a real page.

use axum::body::to_bytes;
use axum::extract::{FromRequest, Request};
use axum::http::{StatusCode, header};

use super::error::PageError;
pub use crate::puzzle::Fields;

/// Room for the longest paste that is read, with much of it percent-encoded.
pub const MAX_FORM_BYTES: usize = 512 * 1024;
/// Each field takes far more memory than its two bytes in the form.
const MOST_FIELDS: usize = 10_000;

/// Bytes that are not UTF-8 are read as U+FFFD. A query's fields past the limit are left out.
pub fn parse(encoded: &[u8]) -> Fields {
    let end = memchr::memchr_iter(b'&', encoded).nth(MOST_FIELDS).unwrap_or(encoded.len());
    Fields::new(serde_urlencoded::from_bytes(&encoded[..end]).unwrap_or_default())
}

pub fn number(fields: &Fields, key: &str) -> Result<Option<u32>, PageError> {
    let not_a_number = |_| PageError::bad_request(format!("“{key}” must be a whole number."));
    fields.get(key).map(|text| text.parse().map_err(not_a_number)).transpose()
}

impl<S: Sync> FromRequest<S> for Fields {
    type Rejection = PageError;

    async fn from_request(request: Request, _: &S) -> Result<Self, PageError> {
        let kind = request.headers().get(header::CONTENT_TYPE).map(|kind| kind.as_bytes());
        if !kind.is_none_or(|kind| kind.starts_with(b"application/x-www-form-urlencoded")) {
            let message = "The request is not an ordinary form, so it changed nothing.";
            return Err(PageError::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, message));
        }
        let body = to_bytes(request.into_body(), MAX_FORM_BYTES).await.map_err(|_| {
            let most = MAX_FORM_BYTES / 1024;
            let message = format!("The form was cut off or is larger than the limit of {most} KB.");
            PageError::new(StatusCode::PAYLOAD_TOO_LARGE, message)
        })?;
        if memchr::memchr_iter(b'&', &body).count() >= MOST_FIELDS {
            let message = format!("The form has more than the limit of {MOST_FIELDS} fields.");
            return Err(PageError::new(StatusCode::PAYLOAD_TOO_LARGE, message));
        }
        Ok(parse(&body))
    }
}
