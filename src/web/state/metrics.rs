//! What the site is doing, for Prometheus. No label holds anything of a visitor's.

use std::time::Duration;

use axum::http::{Method, StatusCode};
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use super::workers::{Lane, Workers};
use crate::store::Store;

const BUCKETS_IN_SECONDS: [f64; 9] = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0];

type Labels = Vec<(&'static str, String)>;

pub struct Metrics {
    requests: Family<Labels, Counter>,
    durations: Family<Labels, Histogram, fn() -> Histogram>,
}

impl Metrics {
    pub fn new() -> Self {
        let durations =
            Family::new_with_constructor((|| Histogram::new(BUCKETS_IN_SECONDS)) as fn() -> _);
        Self { requests: Family::default(), durations }
    }

    /// `route` is the router's pattern, so there are only so many.
    pub fn note(&self, route: Option<&str>, method: &Method, status: StatusCode, took: Duration) {
        let is_usual = matches!(*method, Method::GET | Method::HEAD | Method::POST);
        let method = if is_usual { method.as_str() } else { "other" };
        let mut labels =
            vec![("route", route.unwrap_or("none").to_owned()), ("method", method.to_owned())];
        self.durations.get_or_create(&labels).observe(took.as_secs_f64());
        labels.push(("status", status.as_str().to_owned()));
        self.requests.get_or_create(&labels).inc();
    }

    /// In the OpenMetrics text format.
    pub fn text(&self, workers: &Workers, store: &Store) -> String {
        let mut registry = Registry::with_prefix("pawzles");
        registry.register("requests", "Requests answered", self.requests.clone());
        registry.register("request_duration_seconds", "Time to answer", self.durations.clone());
        add_lanes(registry.sub_registry_with_prefix("solver"), workers);
        add_store(registry.sub_registry_with_prefix("store"), store);
        let mut text = String::new();
        encode(&mut text, &registry).map(|()| text).unwrap_or_default()
    }
}

fn add_lanes(registry: &mut Registry, workers: &Workers) {
    let [running, waiting]: [Family<Labels, Gauge>; 2] = Default::default();
    let [started, refused]: [Family<Labels, Counter>; 2] = Default::default();
    for (lane, name) in Lane::NAMES {
        let (load, labels) = (workers.load(lane), vec![("lane", name.to_owned())]);
        running.get_or_create(&labels).set(load.running as i64);
        waiting.get_or_create(&labels).set(load.waiting as i64);
        started.get_or_create(&labels).inc_by(load.started);
        refused.get_or_create(&labels).inc_by(load.refused);
    }
    registry.register("running", "Jobs at work", running);
    registry.register("waiting", "Jobs in the queue", waiting);
    registry.register("started", "Jobs that got a thread", started);
    registry.register("refused", "Jobs that waited too long", refused);
}

fn add_store(registry: &mut Registry, store: &Store) {
    let [connections, busy]: [Family<Labels, Gauge>; 2] = Default::default();
    let [operations, failures]: [Family<Labels, Counter>; 2] = Default::default();
    let seconds = Family::<Labels, Counter<f64>>::default();
    for (name, usage) in store.usage() {
        let labels = vec![("pool", name.to_owned())];
        connections.get_or_create(&labels).set(usage.connections as i64);
        busy.get_or_create(&labels).set(usage.busy as i64);
        operations.get_or_create(&labels).inc_by(usage.operations);
        failures.get_or_create(&labels).inc_by(usage.failures);
        seconds.get_or_create(&labels).inc_by(usage.time.as_secs_f64());
    }
    let queued: Gauge = Gauge::default();
    queued.set(store.queued_moves() as i64);
    registry.register("connections", "Open connections", connections);
    registry.register("busy_connections", "Connections in use", busy);
    registry.register("operations", "Queries and transactions", operations);
    registry.register("failures", "Those that failed or ran out of time", failures);
    registry.register("seconds", "Time in them, with the wait for a connection", seconds);
    registry.register("queued_moves", "Moves that wait for SQLite's next commit", queued);
}
