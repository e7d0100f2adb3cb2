//! A request that cannot be met. `guard` turns it into a page.

use std::fmt::Display;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

pub type Answer = Result<Response, Problem>;

#[derive(Clone, Debug)]
pub struct Problem {
    pub status: StatusCode,
    pub message: String,
    /// A link's text and path.
    pub way_on: Option<(String, String)>,
}

impl Problem {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), way_on: None }
    }

    pub fn bad_request(message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn unreadable(message: impl Into<String>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, message)
    }

    pub fn not_found(message: impl Into<String>) -> Self {
        Self::new(StatusCode::NOT_FOUND, message)
    }

    pub fn busy() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "The site is very busy. Try again in a moment.")
    }

    /// Our own fault. The cause goes to the log, not to the visitor.
    pub fn fault(cause: impl Display) -> Self {
        tracing::error!(%cause, "a request failed");
        Self::of_status(StatusCode::INTERNAL_SERVER_ERROR)
    }

    /// For a refusal that came from a layer or from the router, with no words of ours.
    pub fn of_status(status: StatusCode) -> Self {
        Self::new(
            status,
            match status {
                StatusCode::NOT_FOUND => "There is no page at this address.",
                StatusCode::METHOD_NOT_ALLOWED => {
                    "This address does not take that kind of request."
                }
                StatusCode::FORBIDDEN => {
                    "That form was sent from another site, so it changed nothing."
                }
                _ if status.is_client_error() => "The address cannot be read.",
                _ => "Something went wrong on our side. Your saved games are safe.",
            },
        )
    }

    pub fn then(self, text: &str, path: impl Into<String>) -> Self {
        Self { way_on: Some((text.to_owned(), path.into())), ..self }
    }

    pub fn heading(&self) -> &'static str {
        match self.status {
            StatusCode::NOT_FOUND => "Nothing here",
            status if status.is_client_error() => "That did not work",
            _ => "Sorry",
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.status, axum::Extension(self)).into_response()
    }
}
