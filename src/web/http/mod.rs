//! Errors, forms, responses and rate limits. Nothing here knows of games or players.

pub mod compression;
pub mod error;
pub mod form;
pub mod rate_limit;
pub mod response;
