//! Errors, forms, responses and rate limits. Nothing here knows of games or players.

pub mod client;
pub mod compression;
pub mod connection;
pub mod error;
pub mod form;
pub mod memory;
pub mod rate_limit;
pub mod response;
pub mod turns;
pub mod upload;
