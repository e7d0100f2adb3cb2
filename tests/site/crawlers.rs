//! A crawler that follows every link, whatever robots.txt says.

use std::collections::BTreeSet;

use crate::harness::Site;

#[test]
fn a_crawl_comes_to_an_end_with_or_without_cookies() {
    let site = Site::start();
    site.set_time("2026-12-03T12:00:00");
    // One level and one tip stand for the rest, and so does one step of a walk-through.
    // An example's board has the links of any other.
    let is_sampled = |path: &str| {
        let is_other = |list: &str, one: &str| {
            path.split(list).nth(1).is_some_and(|it| it.split(['/', '?', '&']).next() != Some(one))
        };
        path.starts_with("/dogbunny")
            && !is_other("/levels/", "9")
            && !path.contains("/tips/")
            && !path.contains("/examples/")
            && !is_other("/answer?at=", "2")
            && !is_other("listening&at=", "2")
    };
    for browser in [site.browser(), site.browser_refusing_cookies()] {
        let mut waiting = vec!["/dogbunny".to_owned()];
        let mut seen = BTreeSet::from_iter(waiting.clone());
        while let Some(path) = waiting.pop() {
            let page = browser.get(&path);
            // Without cookies, each address can also carry the setting of the layout.
            let with_layout = seen.iter().filter(|path| path.contains("o=layout")).count();
            let most = with_layout.max(seen.len() - with_layout);
            assert!(page.code < 500 && most < 150, "{path} after {seen:#?}");
            for link in page.attrs("a", "href") {
                let here =
                    if link.starts_with('?') { page.url.split('?').next().unwrap() } else { "" };
                let link = format!("{here}{}", link.split('#').next().unwrap());
                if is_sampled(&link) && seen.insert(link.clone()) {
                    waiting.push(link);
                }
            }
        }
        assert!(seen.iter().any(|path| path.contains("/tree")));
    }
}
