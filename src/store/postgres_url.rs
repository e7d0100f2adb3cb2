//! A PostgreSQL URL as libpq reads it, rewritten where sqlx would read it otherwise.

use percent_encoding::percent_decode_str;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PostgresUrl {
    /// For sqlx. It may hold a password.
    pub text: String,
    /// With `pgbouncer=true`: a pooler may give each transaction another server connection.
    pub is_pooled: bool,
}

impl PostgresUrl {
    /// `rest` follows `postgres://`.
    pub fn parse(rest: &str) -> Self {
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let (address, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (mut authority, database) = address.split_once('/').unwrap_or((address, ""));
        let mut options: Vec<(String, String)> =
            serde_urlencoded::from_str(query).unwrap_or_default();

        // With a socket's folder in `host=`, the URL itself has no host, and sqlx needs one after a user.
        let (login, server) = authority.rsplit_once('@').unwrap_or(("", authority));
        if server.is_empty() || server.starts_with(':') {
            let (user, password) = login.split_once(':').unwrap_or((login, ""));
            let parts =
                [("user", user), ("password", password), ("port", server.trim_start_matches(':'))];
            let given = parts.into_iter().filter(|(_, value)| !value.is_empty());
            options.splice(..0, given.map(|(key, value)| (key.to_owned(), decoded(value))));
            authority = "";
        }

        let mut take =
            |key: &str| options.extract_if(.., |(name, _)| name == key).last().map(|it| it.1);
        let is_pooled = take("pgbouncer").is_some_and(|value| value == "true");
        let (mode, authorities) = (take("sslmode"), take("sslrootcert"));
        // sqlx always trusts the system's authorities, and checks none unless the mode says so.
        let mode = match (mode.as_deref(), authorities.as_deref()) {
            (None | Some("require"), Some("system")) => Some("verify-full"),
            (Some("require"), Some(_)) => Some("verify-ca"),
            (mode, _) => mode,
        };
        let added = [
            ("sslmode", mode),
            ("sslrootcert", authorities.as_deref().filter(|&file| file != "system")),
            ("statement-cache-capacity", is_pooled.then_some("0")),
        ];
        options
            .extend(added.into_iter().filter_map(|(key, value)| Some((key.into(), value?.into()))));
        let query = serde_urlencoded::to_string(options).unwrap_or_default();
        Self { text: format!("postgres://{authority}/{database}?{query}"), is_pooled }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_means_what_it_does_to_psql() {
        let cases = [
            ("u:p%40@db.example:6543/site", "u:p%40@db.example:6543/site?"),
            ("u@/site?host=/run/pg", "/site?user=u&host=%2Frun%2Fpg"),
            ("u:a+b%26@:5433/site?host=h", "/site?user=u&password=a%2Bb%26&port=5433&host=h"),
            ("h/s?sslmode=require&sslrootcert=ca", "h/s?sslmode=verify-ca&sslrootcert=ca"),
            ("h/s?sslrootcert=system", "h/s?sslmode=verify-full"),
            ("h/s?pgbouncer=true", "h/s?statement-cache-capacity=0"),
        ];
        for (given, meant) in cases {
            assert_eq!(PostgresUrl::parse(given).text, format!("postgres://{meant}"));
        }
    }
}
