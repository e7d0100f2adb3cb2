//! Every body is the same, whichever way it is compressed.

use std::io::Read;

use crate::cats::BOARD;
use crate::harness::{Page, Site};

fn unpacked(page: &Page) -> Vec<u8> {
    let (packed, mut plain) = (&page.body[..], Vec::new());
    match page.header("content-encoding") {
        Some("br") => brotli::Decompressor::new(packed, 4096).read_to_end(&mut plain),
        Some("gzip") => flate2::read::GzDecoder::new(packed).read_to_end(&mut plain),
        Some("zstd") => zstd::Decoder::new(packed).unwrap().read_to_end(&mut plain),
        _ => return page.body.clone(),
    }
    .unwrap();
    plain
}

#[test]
fn a_kept_body_gets_the_smallest_codec_and_a_board_the_quickest() {
    let site = Site::start();
    let browser = site.browser().get(BOARD).press("B1").browser;
    let stylesheet = browser.get("/").attr("[rel=stylesheet]", "href");
    let cases = [
        ("gzip, deflate, br, zstd", Some("br"), Some("zstd")),
        ("br, gzip", Some("br"), Some("gzip")),
        ("br", Some("br"), Some("br")),
        ("GZIP;q=0.5, br; q=0", Some("gzip"), Some("gzip")),
        ("identity", None, None),
    ];
    for (accepted, kept, fresh) in cases {
        for (path, codec) in [(&*stylesheet, kept), ("/cats/tips/squeeze", kept), (BOARD, fresh)] {
            let page = browser.send("GET", path, &[("accept-encoding", accepted)], "");
            assert_eq!(page.header("content-encoding"), codec, "{accepted} {path}");
            assert_eq!(
                page.headers.get_all("vary").iter().collect::<Vec<_>>(),
                ["accept-encoding"]
            );
            assert!(unpacked(&page) == browser.get(path).body, "{accepted} {path}");
        }
    }
}

#[test]
fn a_kept_page_has_each_visitors_own_theme_and_origin() {
    let site = Site::start();
    let dark = site.browser().get("/settings").fill(&[("theme", "dark")], "Save settings").browser;
    for path in ["/rules", "/tips", "/help", "/logic/rules", "/logic/tips"] {
        let elsewhere = site.browser().send("GET", path, &[("host", "other.example")], "");
        let pages = [site.browser().get(path), dark.get(path), elsewhere];
        assert_eq!(pages.each_ref().map(Page::theme), ["auto", "dark", "auto"]);
        let is_ours =
            |page: &Page| page.attr("[property='og:image']", "content").starts_with(&site.url);
        assert_eq!(pages.each_ref().map(is_ours), [true, true, false]);
    }
}
