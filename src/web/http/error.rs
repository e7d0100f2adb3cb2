//! A request that cannot be met. The middleware turns it into a page.

use std::fmt::Display;

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::store;

pub type PageResult = Result<Response, PageError>;

#[derive(Clone, Debug)]
pub struct PageError {
    pub status: StatusCode,
    pub message: String,
    /// A link's text and path.
    pub link: Option<(String, String)>,
    /// In seconds.
    pub retry_after: Option<u64>,
}

impl PageError {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), link: None, retry_after: None }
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

    pub fn no_such_puzzle() -> Self {
        Self::not_found("There is no such puzzle. Its author or the site may have removed it.")
    }

    pub fn busy() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "The site is very busy. Try again in a moment.")
            .retry_after(5)
    }

    /// The puzzles that were solved meanwhile are kept, so a request for several gets further each time.
    pub fn out_of_time() -> Self {
        let message = "That needs more solving than the site does for one request. \
            Try again, or ask for fewer or smaller puzzles.";
        Self { message: message.to_owned(), ..Self::busy() }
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

    pub fn with_link(self, text: &str, path: impl Into<String>) -> Self {
        Self { link: Some((text.to_owned(), path.into())), ..self }
    }

    pub fn retry_after(self, seconds: u64) -> Self {
        Self { retry_after: Some(seconds), ..self }
    }

    /// The same refusal on a page of the caller's, which can keep what was typed.
    pub fn on_page(self, page: Response) -> Response {
        (self.status, self.wait(), page).into_response()
    }

    fn wait(&self) -> Option<[(header::HeaderName, String); 1]> {
        self.retry_after.map(|seconds| [(header::RETRY_AFTER, seconds.to_string())])
    }

    pub fn heading(&self) -> &'static str {
        match self.status {
            StatusCode::NOT_FOUND => "Nothing here",
            status if status.is_client_error() => "That did not work",
            _ => "Sorry",
        }
    }
}

impl IntoResponse for PageError {
    fn into_response(self) -> Response {
        (self.status, self.wait(), axum::Extension(self), ()).into_response()
    }
}

/// The database cannot be reached, or cannot be written.
pub struct StoreDown;

impl From<store::Error> for StoreDown {
    fn from(error: store::Error) -> Self {
        if store::is_from_pooler(&error) {
            tracing::error!(%error, "behind a pooler of transactions, add pgbouncer=true to the URL");
        } else if store::is_outage(&error) {
            tracing::warn!(%error, "the database failed");
        } else {
            tracing::error!(%error, "the database refused a query");
        }
        Self
    }
}

impl From<tower_sessions::session::Error> for StoreDown {
    fn from(error: tower_sessions::session::Error) -> Self {
        tracing::warn!(%error, "the database failed");
        Self
    }
}

impl From<StoreDown> for PageError {
    fn from(_: StoreDown) -> Self {
        let message =
            "Saved games and puzzles are out of reach just now. You can still play and read.";
        Self::new(StatusCode::SERVICE_UNAVAILABLE, message).retry_after(30)
    }
}

impl From<store::Error> for PageError {
    fn from(error: store::Error) -> Self {
        if store::is_outage(&error) { StoreDown::from(error).into() } else { Self::fault(error) }
    }
}
