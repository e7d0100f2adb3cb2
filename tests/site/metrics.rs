//! What an operator can see of a running site.

use crate::cats::BOARD;
use crate::harness::{Browser, Site, free_port};

#[test]
fn metrics_have_an_address_of_their_own_and_count_requests_solvers_and_the_store() {
    let mut site = Site::start();
    let address = format!("127.0.0.1:{}", free_port());
    let prometheus = Browser::new(&format!("http://{address}"), false);
    assert!(prometheus.try_send("GET", "/metrics", &[], "").is_none());
    site.restart_with(|config| config.metrics_listen = Some(address.clone()));
    let browser = site.browser().get(BOARD).press("B1").click("Hint").browser;
    assert_eq!((browser.get("/metrics").code, prometheus.get(BOARD).code), (404, 404));

    let read = || String::from_utf8(prometheus.get("/metrics").body).unwrap();
    let sum = |start: &str| -> f64 {
        let value = |line: &str| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap();
        read().lines().filter(|line| line.starts_with(&format!("pawzles_{start}"))).map(value).sum()
    };
    assert_eq!(sum(r#"requests_total{route="/cats/p/{code}",method="POST",status="303"}"#), 2.0);
    assert_eq!(sum(r#"request_duration_seconds_count{route="none""#), 1.0);
    assert!(
        sum(r#"solver_started_total{lane="playing"}"#) >= 2.0
            && sum("store_operations_total") > 4.0
    );
    assert!(
        !read().contains(BOARD) && read().contains(r#"pawzles_solver_waiting{lane="playing"} 0"#)
    );
    let failures = sum("store_failures_total");
    let _outage = site.outage();
    browser.get(BOARD);
    assert!(sum("store_failures_total") > failures);
}
