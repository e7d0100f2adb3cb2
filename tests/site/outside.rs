//! Runs the tests of tests/browser/, which drive real programs. `.ci/run` installs those.

use std::path::Path;
use std::process::Command;

use crate::harness::BINARY;

fn run_node_tests(belongs: impl Fn(&str) -> bool) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/browser");
    let names =
        folder.read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let files: Vec<String> =
        names.filter(|name| name.ends_with(".test.mjs") && belongs(name)).collect();
    assert!(!files.is_empty());
    let mut node = Command::new("node");
    node.args(["--test", "--test-concurrency=2", "--test-reporter=spec"]).args(files);
    assert!(node.current_dir(folder).env("PAWZLES_BINARY", BINARY).status().unwrap().success());
}

#[test]
#[ignore = "needs Chromium, Firefox ESR, WebKitGTK, Xvfb, w3m, lynx, Node.js and `npm ci` in tests/browser"]
fn in_browsers() {
    run_node_tests(|name| !name.starts_with("orca"));
}

#[test]
#[ignore = "needs Orca, Xvfb and Chromium: see the head of tests/browser/orca_transcript.py"]
fn under_orca() {
    run_node_tests(|name| name.starts_with("orca"));
}
