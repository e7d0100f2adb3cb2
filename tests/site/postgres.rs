//! The ways to reach PostgreSQL: over TLS, by a socket, and through PgBouncer.

use std::process::{Child, Command, Stdio};

use crate::cats::{BOARD, SOLUTION, press_all};
use crate::harness::postgres::{Postgres, new_database};
use crate::harness::{BINARY, Process, eventually, free_port, run, sql};

/// What is said against a URL; empty if it opens.
fn refusal(url: &str) -> String {
    String::from_utf8(run(&["reports", "--database", url], "").stderr).unwrap()
}

fn assert_plays(url: &str) {
    let server = Process::serve(url, &[]);
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| {
                let solved = press_all(&server.browser().get(BOARD), &SOLUTION);
                assert!(solved.is_solved() && !solved.has("#warning"), "{}", server.log());
                assert_eq!(solved.browser.get("/me").texts(".in-cats dd")[0], "1");
            });
        }
    });
}

#[test]
#[ignore = "needs PostgreSQL's server programs, and openssl"]
fn sslmode_is_honoured() {
    let server = Postgres::new();
    let url = new_database(&server.url);
    assert_plays(&url);
    assert!(refusal(&format!("{url}?sslmode=require")).contains("TLS"));

    server.shell(
        "key='-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'
         for name in ca other; do openssl req -x509 $key -subj /CN=$name -keyout $name.key -out $name.crt; done
         openssl req -x509 $key -subj /CN=db -CA ca.crt -CAkey ca.key -keyout data/server.key -out data/server.crt \
             -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE
         echo 'ssl = on' >> data/postgresql.conf
         echo 'hostssl all all 127.0.0.1/32 trust' > data/pg_hba.conf",
    );
    server.stop();
    server.start();
    let (named, folder) = (url.replace("127.0.0.1", "localhost"), server.folder().display());
    assert_plays(&format!("{named}?sslmode=verify-full&sslrootcert={folder}/ca.crt"));
    let cases = [
        (&url, "prefer", None, ""),
        (&url, "require", None, ""),
        (&url, "disable", None, "no encryption"),
        (&url, "verify-ca", Some("ca"), ""),
        (&url, "verify-full", Some("ca"), "not valid for name"),
        (&named, "verify-full", None, "UnknownIssuer"),
        (&named, "verify-ca", Some("other"), "UnknownIssuer"),
        (&named, "require", Some("other"), "UnknownIssuer"),
    ];
    for (url, mode, authority, cause) in cases {
        let authority = authority.map(|name| format!("&sslrootcert={folder}/{name}.crt"));
        let said = refusal(&format!("{url}?sslmode={mode}{}", authority.unwrap_or_default()));
        assert!(said.contains(cause) && said.is_empty() == cause.is_empty(), "{mode}: {said}");
    }

    // The server's authority stands in for a public one, which psql would not trust here.
    let with_variables = |query: &str, variables: &[(&str, &str)]| {
        let mut command = Command::new(BINARY);
        command.args(["reports", "--database", &format!("{url}?{query}")]);
        command.env("SSL_CERT_FILE", format!("{folder}/ca.crt")).envs(variables.iter().copied());
        String::from_utf8(command.output().unwrap().stderr).unwrap()
    };
    let (own, other) = (format!("{folder}/ca.crt"), format!("{folder}/other.crt"));
    assert!(
        with_variables(&format!("sslmode=verify-ca&sslrootcert={other}"), &[])
            .contains("UnknownIssuer")
    );
    assert!(with_variables("sslmode=verify-ca", &[]).contains("sslrootcert=FILE"));
    assert!(
        with_variables("sslmode=require", &[("PGSSLROOTCERT", &other)]).contains("UnknownIssuer")
    );
    assert_eq!(with_variables("sslmode=require", &[("PGSSLROOTCERT", &own)]), "");
    assert!(with_variables("channel_binding=require", &[]).contains("channel_binding"));

    let logging = Process::serve(&format!("{url}?sslpassword=Hunter2"), &["--log", "debug"]);
    assert!(
        logging.browser().get(BOARD).press("B1").has("#board")
            && !logging.log().contains("Hunter2")
    );
}

#[test]
#[ignore = "needs PostgreSQL's server programs"]
fn a_locked_table_adds_no_backends() {
    use sqlx::{Connection, Executor};
    let server = Postgres::new();
    let url = new_database(&server.url);
    let site = Process::serve(&format!("{url}?application_name=site"), &[]);
    let players: Vec<_> = (0..10).map(|_| site.browser().get(BOARD).press("B1").browser).collect();
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let _lock = runtime.block_on(async {
        let mut locker = sqlx::PgConnection::connect(&url).await.unwrap();
        locker.execute("BEGIN; LOCK TABLE attempts").await.unwrap();
        locker
    });
    std::thread::scope(|scope| {
        for player in &players {
            scope.spawn(|| {
                (0..15).for_each(|_| assert!(player.get(BOARD).press("D2").has("#warning")))
            });
        }
    });
    let backends = sql(
        &url,
        "SELECT application_name::text FROM pg_stat_activity WHERE application_name = 'site'",
    );
    assert!(backends.len() <= 8, "{} backends", backends.len());
}

#[test]
#[ignore = "needs PostgreSQL's server programs"]
fn a_server_waits_for_postgresql_to_come_up() {
    let server = Postgres::new();
    let url = new_database(&server.url);
    server.stop();
    std::thread::scope(|scope| {
        let site = scope.spawn(|| Process::serve(&url, &[]));
        std::thread::sleep(std::time::Duration::from_secs(1));
        server.start();
        assert_eq!(site.join().unwrap().browser().get("/healthz").code, 200);
    });
}

#[test]
#[ignore = "needs PostgreSQL's server programs"]
fn a_socket_is_named_as_psql_takes_it() {
    let server = Postgres::new();
    let url = new_database(&server.url).replace("127.0.0.1", "");
    assert_plays(&format!("{url}?host={}", server.folder().display()));
}

struct Bouncer(Child);

impl Drop for Bouncer {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
#[ignore = "needs PostgreSQL's server programs, and PgBouncer"]
fn pgbouncer_works_in_both_modes_or_the_refusal_says_what_to_set() {
    let server = Postgres::new();
    let direct = new_database(&server.url);
    let through = |mode: &str, ignored: &str| {
        let (port, settings) = (free_port(), server.folder().join("pgbouncer.ini"));
        let text = format!(
            "[databases]\n* = host=127.0.0.1 port={} user=postgres\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
             listen_port = {port}\nunix_socket_dir =\nauth_type = any\ndefault_pool_size = {}\n\
             server_round_robin = 1\npool_mode = {mode}\nignore_startup_parameters = {ignored}\n",
            server.port,
            if mode == "session" { 20 } else { 3 },
        );
        std::fs::write(&settings, text).unwrap();
        let mut command = Command::new("/usr/sbin/pgbouncer");
        command
            .args(server.is_root().then_some("--user=postgres"))
            .arg(settings)
            .stderr(Stdio::null());
        let bouncer = Bouncer(command.spawn().unwrap());
        assert!(eventually(|| std::net::TcpStream::connect(("127.0.0.1", port)).is_ok()));
        (bouncer, direct.replace(&server.port.to_string(), &port.to_string()))
    };
    let (_strict, url) = through("session", "");
    assert!(refusal(&url).contains("ignore_startup_parameters = extra_float_digits"));
    let (_transactions, url) = through("transaction", "extra_float_digits");
    assert_plays(&format!("{url}?pgbouncer=true"));
    let (_sessions, url) = through("session", "extra_float_digits");
    assert_plays(&url);
    assert_eq!(sql(&direct, "SELECT board FROM results").len(), 12);
}
