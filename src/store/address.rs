//! What `--database` names.

use std::fmt;
use std::path::{Path, PathBuf};

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, percent_encode};

use super::postgres_url::PostgresUrl;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Address {
    /// An absolute path.
    Sqlite(PathBuf),
    Postgres(PostgresUrl),
}

impl Address {
    /// Reads a path, with or without `sqlite://` before it, or a `postgres://` URL.
    pub fn parse(text: &str) -> Result<Self, String> {
        let usage = || "--database takes FILE, sqlite://FILE or postgres://….".to_owned();
        let url = text.split_once("://").map(|(scheme, rest)| (scheme.trim().to_lowercase(), rest));
        let file = match url.as_ref().map(|(scheme, rest)| (scheme.as_str(), *rest)) {
            Some(("postgres" | "postgresql", rest)) => {
                let variable = |name: &str| std::env::var(name).ok();
                return PostgresUrl::parse(rest.trim_end(), variable).map(Self::Postgres);
            }
            Some(("sqlite", rest)) => file_in_url(rest),
            Some(_) => return Err(usage()),
            None => text.strip_prefix("sqlite:").map_or_else(|| text.to_owned(), file_in_url),
        };
        if file.contains(":memory:") {
            return Err(usage());
        }
        std::path::absolute(file).map(Self::Sqlite).map_err(|_| usage())
    }

    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Sqlite(file) => Some(file),
            Self::Postgres(_) => None,
        }
    }

    /// A file of authorities that must be trusted alone, in a process that trusts others too. sqlx
    /// adds the system's to any file, unless `SSL_CERT_FILE` stands in for them.
    pub fn unconfined_authorities(&self) -> Option<&Path> {
        let Self::Postgres(url) = self else { return None };
        let file = url.authorities.as_deref()?;
        let is_confined = std::env::var_os("SSL_CERT_FILE").is_some_and(|it| it == file)
            && std::env::var_os("SSL_CERT_DIR").is_none();
        (!is_confined).then_some(file)
    }

    pub(super) fn is_pooled(&self) -> bool {
        matches!(self, Self::Postgres(url) if url.is_pooled)
    }

    /// For sqlx. Even the slashes are escaped, or its URL parser would take `..` for a host.
    pub(super) fn url(&self, sqlite_options: &str) -> String {
        match self {
            Self::Sqlite(file) => {
                let file = percent_encode(file.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
                format!("sqlite:{file}?{sqlite_options}")
            }
            Self::Postgres(url) => url.text.clone(),
        }
    }
}

/// After `sqlite://`, escapes such as `%20` and options such as `?mode=rwc` mean what they do in a URL.
fn file_in_url(text: &str) -> String {
    let with_options = text.rsplit_once('?').filter(|(_, options)| options.contains('='));
    let file = with_options.map_or(text, |(file, _)| file);
    percent_decode_str(file).decode_utf8().map_or_else(|_| file.to_owned(), String::from)
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(file) => file.display().fmt(f),
            Self::Postgres(_) => f.write_str("the PostgreSQL address"),
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_url_is_read_as_one_and_a_bare_path_as_it_stands() {
        let file = |text| Address::parse(text).unwrap().to_string();
        assert_eq!(file("sqlite:///a/my%20site.db?mode=rwc"), "/a/my site.db");
        assert_eq!(file("sqlite:/a/b.db"), "/a/b.db");
        assert_eq!(file("/a/my%20site.db?x=1"), "/a/my%20site.db?x=1");
        for refused in ["", "sqlite://", "sqlite://:memory:", "mysql://host/site"] {
            assert!(Address::parse(refused).is_err(), "{refused}");
        }
    }
}
