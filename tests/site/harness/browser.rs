use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use ureq::Agent;
use ureq::http::Request;

use super::Page;

/// Follows redirects and keeps cookies. A clone is another tab of the same browser.
#[derive(Clone)]
pub struct Browser {
    site: String,
    agent: Agent,
    cookies: Option<Arc<Mutex<BTreeMap<String, String>>>>,
}

impl Browser {
    pub fn new(site: &str, takes_cookies: bool) -> Self {
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .max_idle_connections(0)
            .proxy(None);
        let cookies = takes_cookies.then(Arc::default);
        Self { site: site.to_owned(), agent: config.build().into(), cookies }
    }

    /// The same browser, sent to another server of the site.
    pub fn at(&self, site: &str) -> Self {
        Self { site: site.to_owned(), ..self.clone() }
    }

    /// Another browser with a copy of the cookies, as a home-screen app is.
    pub fn copy(&self) -> Self {
        let cookies = self.cookies.as_ref().map(|jar| Arc::new(jar.lock().unwrap().clone().into()));
        Self { cookies, ..self.clone() }
    }

    pub fn get(&self, path: &str) -> Page {
        self.follow(self.send("GET", path, &[], ""))
    }

    pub fn post(&self, path: &str, fields: &[(&str, &str)]) -> Page {
        self.follow(self.send("POST", path, &[], &serde_urlencoded::to_string(fields).unwrap()))
    }

    /// Sends a file form, as a browser does.
    pub fn upload(&self, path: &str, name: &str, file: &[u8]) -> Page {
        let head = format!(
            "--EDGE\r\nContent-Disposition: form-data; name=\"{name}\"; filename=\"a\"\r\n\r\n"
        );
        let body = [head.as_bytes(), file, b"\r\n--EDGE--\r\n"].concat();
        let kind = [("content-type", "multipart/form-data; boundary=EDGE")];
        self.follow(self.try_send("POST", path, &kind, body).expect("an answer"))
    }

    /// One request, with no redirect followed.
    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> Page {
        self.try_send(method, path, headers, body).expect("an answer")
    }

    /// `None` if the server is gone.
    pub fn try_send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: impl AsRef<[u8]>,
    ) -> Option<Page> {
        let address = format!("{}{}", self.site, path.split('#').next().unwrap());
        let mut request = Request::builder().method(method).uri(address);
        if method == "POST" && headers.iter().all(|(name, _)| *name != "content-type") {
            request = request.header("content-type", "application/x-www-form-urlencoded");
        }
        for (name, value) in headers {
            request = request.header(*name, *value);
        }
        if let Some(jar) = &self.cookies {
            let pairs: Vec<String> = jar.lock().unwrap().values().cloned().collect();
            request = request.header("cookie", pairs.join("; "));
        }
        let (head, mut body) =
            self.agent.run(request.body(body.as_ref()).unwrap()).ok()?.into_parts();
        for line in head.headers.get_all("set-cookie") {
            let pair = line.to_str().unwrap().split(';').next().unwrap();
            if let Some(jar) = &self.cookies {
                jar.lock()
                    .unwrap()
                    .insert(pair.split('=').next().unwrap().to_owned(), pair.to_owned());
            }
        }
        Some(Page::new(self.clone(), path, head, body.read_to_vec().ok()?))
    }

    fn follow(&self, page: Page) -> Page {
        let Some(location) = page.header("location") else { return page };
        assert_eq!(page.code, 303);
        // As in a real browser, the fragment outlives a redirect that names none.
        match page.url.split_once('#') {
            Some((_, fragment)) if !location.contains('#') => {
                self.get(&format!("{location}#{fragment}"))
            }
            _ => self.get(location),
        }
    }
}
