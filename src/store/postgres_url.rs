//! A PostgreSQL URL as libpq reads it, rewritten for sqlx.
//!
//! sqlx passes over, and logs, the parameters that it does not know. So each one is accounted for
//! here, and a check that psql would make and we cannot is a refusal.

use std::collections::BTreeMap;
use std::path::PathBuf;

use percent_encoding::percent_decode_str;

/// Parameters that sqlx reads as libpq does.
const PASSED_ON: [&str; 11] = [
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "application_name",
    "options",
    "sslcert",
    "sslkey",
    "statement-cache-capacity",
];
/// Parameters that check nothing, and that we do without.
const LEFT_OUT: [&str; 16] = [
    "client_encoding",
    "connect_timeout",
    "fallback_application_name",
    "gssdelegation",
    "gsslib",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "krbsrvname",
    "load_balance_hosts",
    "passfile",
    "sslcompression",
    "sslpassword",
    "sslsni",
    "tcp_user_timeout",
];
/// Checks that we cannot make: the parameter, its variable, and the values that ask for no check.
const UNSUPPORTED: [(&str, &str, &[&str]); 12] = [
    ("channel_binding", "PGCHANNELBINDING", &["disable", "prefer"]),
    ("gssencmode", "PGGSSENCMODE", &["disable", "prefer"]),
    ("require_auth", "PGREQUIREAUTH", &[]),
    ("requirepeer", "PGREQUIREPEER", &[]),
    ("requiressl", "PGREQUIRESSL", &["0"]),
    ("service", "PGSERVICE", &[]),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION", &["TLSv1", "TLSv1.1", "TLSv1.2"]),
    ("sslcertmode", "PGSSLCERTMODE", &["allow"]),
    ("sslcrl", "PGSSLCRL", &[]),
    ("sslcrldir", "PGSSLCRLDIR", &[]),
    ("sslnegotiation", "PGSSLNEGOTIATION", &["postgres"]),
    ("target_session_attrs", "PGTARGETSESSIONATTRS", &["any", "primary", "read-write"]),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PostgresUrl {
    /// For sqlx. It may hold a password.
    pub text: String,
    /// With `pgbouncer=true`: a pooler may give each transaction another server connection.
    pub is_pooled: bool,
    /// The file of the only authorities that may have signed the server's certificate.
    pub authorities: Option<PathBuf>,
}

impl PostgresUrl {
    /// `rest` follows `postgres://`, and `variable` reads the environment. An error holds no value
    /// of the URL's, since any may be a secret.
    pub fn parse(rest: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Self, String> {
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let (address, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (mut authority, database) = address.split_once('/').unwrap_or((address, ""));
        let mut options = BTreeMap::new();

        // With a socket's folder in `host=`, the URL itself has no host, and sqlx needs one after a user.
        let (login, server) = authority.rsplit_once('@').unwrap_or(("", authority));
        if server.is_empty() || server.starts_with(':') {
            let (user, password) = login.split_once(':').unwrap_or((login, ""));
            let parts =
                [("user", user), ("password", password), ("port", server.trim_start_matches(':'))];
            let given = parts.into_iter().filter(|(_, value)| !value.is_empty());
            options.extend(given.map(|(key, value)| (key.to_owned(), decoded(value))));
            authority = "";
        }
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            let (key, value) = pair.split_once('=').ok_or_else(|| unknown(""))?;
            options.insert(decoded(key), decoded(value));
        }

        let is_pooled = options.remove("pgbouncer").is_some_and(|value| value == "true");
        let mut take = |key: &str, name: &str| {
            options.remove(key).or_else(|| variable(name)).filter(|value| !value.is_empty())
        };
        for (key, name, harmless) in UNSUPPORTED {
            if take(key, name).is_some_and(|value| !harmless.contains(&value.as_str())) {
                return Err(format!(
                    "Pawzles cannot make the check that {key} (or {name}) asks of PostgreSQL. \
                     Remove it, and use sslmode=verify-full to be sure of the server."
                ));
            }
        }
        let (mode, root) = (take("sslmode", "PGSSLMODE"), take("sslrootcert", "PGSSLROOTCERT"));
        let own_file = |name| {
            let file = PathBuf::from(variable("HOME")?).join(".postgresql").join(name);
            file.exists().then(|| file.to_string_lossy().into_owned())
        };
        let root = root.or_else(|| own_file("root.crt"));
        let mode = checked_mode(mode.as_deref(), root.as_deref())?;
        let file = root.filter(|root| root != "system" && mode.starts_with("verify"));
        if file.is_some() && own_file("root.crl").is_some() {
            return Err(
                "Pawzles cannot check the revocations in ~/.postgresql/root.crl.".to_owned()
            );
        }

        options.retain(|key, _| !LEFT_OUT.contains(&key.as_str()));
        if let Some(key) = options.keys().find(|key| !PASSED_ON.contains(&key.as_str())) {
            return Err(unknown(key));
        }
        options.insert("sslmode".to_owned(), mode.to_owned());
        // sqlx would take a `system` in the variable for a file's name.
        let no_file = variable("PGSSLROOTCERT").map(|_| "/dev/null".to_owned());
        options.extend(file.clone().or(no_file).map(|file| ("sslrootcert".to_owned(), file)));
        options.extend(is_pooled.then(|| ("statement-cache-capacity".to_owned(), "0".to_owned())));
        let query = serde_urlencoded::to_string(options).unwrap_or_default();
        let text = format!("postgres://{authority}/{database}?{query}");
        Ok(Self { text, is_pooled, authorities: file.map(PathBuf::from) })
    }
}

/// The mode in which sqlx checks at least what psql would.
fn checked_mode<'a>(mode: Option<&'a str>, root: Option<&str>) -> Result<&'a str, String> {
    let is_known = |mode| {
        ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"].contains(&mode)
    };
    Ok(match (mode, root) {
        (Some(mode), _) if !is_known(mode) => {
            return Err(
                "sslmode must be disable, allow, prefer, require, verify-ca or verify-full."
                    .to_owned(),
            );
        }
        (None | Some("require" | "verify-full"), Some("system")) => "verify-full",
        (_, Some("system")) | (Some("verify-ca"), None) => {
            return Err(
                "Anyone can get a certificate from the system's authorities, so they need \
                sslmode=verify-full. Use that, or name your own authority with sslrootcert=FILE."
                    .to_owned(),
            );
        }
        (Some("require"), Some(_)) => "verify-ca",
        (mode, _) => mode.unwrap_or("prefer"),
    })
}

/// What looks like no parameter's name may be the end of a password, and is not repeated.
fn unknown(key: &str) -> String {
    let is_name =
        !key.is_empty() && key.bytes().all(|c| c.is_ascii_lowercase() || b"_-".contains(&c));
    match is_name {
        true => format!("The PostgreSQL URL has the parameter {key}, which psql does not take."),
        false => "The PostgreSQL URL has a parameter that cannot be read. In a password, write ? as %3F and & as %26.".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_variables(url: &str, variables: &[(&str, &str)]) -> Result<PostgresUrl, String> {
        let variable =
            |name: &str| variables.iter().find(|it| it.0 == name).map(|it| it.1.to_owned());
        PostgresUrl::parse(url, variable)
    }

    #[test]
    fn a_url_means_what_it_does_to_psql() {
        let cases = [
            ("u:p%40@db.example:6543/site", "u:p%40@db.example:6543/site?sslmode=prefer"),
            ("u@/site?host=/run/pg", "/site?host=%2Frun%2Fpg&sslmode=prefer&user=u"),
            (
                "u:a+b%26@:5433/s?host=h",
                "/s?host=h&password=a%2Bb%26&port=5433&sslmode=prefer&user=u",
            ),
            ("h/s?password=a+b", "h/s?password=a%2Bb&sslmode=prefer"),
            ("h/s?sslmode=require&sslrootcert=ca", "h/s?sslmode=verify-ca&sslrootcert=ca"),
            ("h/s?sslrootcert=system", "h/s?sslmode=verify-full"),
            ("h/s?sslpassword=x&channel_binding=prefer", "h/s?sslmode=prefer"),
            ("h/s?pgbouncer=true", "h/s?sslmode=prefer&statement-cache-capacity=0"),
        ];
        for (given, meant) in cases {
            assert_eq!(with_variables(given, &[]).unwrap().text, format!("postgres://{meant}"));
        }
        let url =
            with_variables("h/s", &[("PGSSLMODE", "require"), ("PGSSLROOTCERT", "ca")]).unwrap();
        assert!(url.text.contains("verify-ca") && url.authorities == Some("ca".into()));
    }

    #[test]
    fn a_check_that_cannot_be_made_is_refused_and_no_secret_is_repeated() {
        let cases = [
            ("h/s?channel_binding=require", "channel_binding"),
            ("h/s?sslmode=verify-ca", "sslrootcert=FILE"),
            ("h/s?sslmode=verify-ca&sslrootcert=system", "verify-full"),
            ("h/s?sslcrl=Hunter2", "sslcrl"),
            ("h/s?sslmod=Hunter2", "sslmod"),
            ("u:a?Hunter2@h/s", "%3F"),
        ];
        for (given, cause) in cases {
            let refusal = with_variables(given, &[]).unwrap_err();
            assert!(refusal.contains(cause) && !refusal.contains("Hunter2"), "{refusal}");
        }
        assert!(with_variables("h/s", &[("PGCHANNELBINDING", "require")]).is_err());
    }
}
