use scraper::{ElementRef, Html, Selector};
use ureq::http::HeaderMap;
use ureq::http::response::Parts;

use super::Browser;

/// A loaded page. Its forms are submitted as a browser without JavaScript would.
pub struct Page {
    pub url: String,
    pub code: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
    pub browser: Browser,
    html: Html,
}

fn within<'a>(root: ElementRef<'a>, selector: &str) -> Vec<ElementRef<'a>> {
    root.select(&Selector::parse(selector).unwrap()).collect()
}

fn text_of(element: &ElementRef<'_>) -> String {
    element.text().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Page {
    pub fn new(browser: Browser, url: &str, head: Parts, body: Vec<u8>) -> Self {
        let html = Html::parse_document(&String::from_utf8_lossy(&body));
        Self {
            url: url.to_owned(),
            code: head.status.as_u16(),
            headers: head.headers,
            body,
            browser,
            html,
        }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }

    fn all(&self, selector: &str) -> Vec<ElementRef<'_>> {
        within(self.html.root_element(), selector)
    }

    fn one(&self, selector: &str) -> ElementRef<'_> {
        let found = self.all(selector).into_iter().next();
        found.unwrap_or_else(|| panic!("no {selector} at {} ({:?})", self.url, self.texts("title")))
    }

    pub fn count(&self, selector: &str) -> usize {
        self.all(selector).len()
    }

    pub fn has(&self, selector: &str) -> bool {
        self.count(selector) > 0
    }

    pub fn text(&self, selector: &str) -> String {
        text_of(&self.one(selector))
    }

    pub fn texts(&self, selector: &str) -> Vec<String> {
        self.all(selector).iter().map(text_of).collect()
    }

    pub fn attr(&self, selector: &str, name: &str) -> String {
        self.one(selector).attr(name).unwrap_or_default().to_owned()
    }

    pub fn attrs(&self, selector: &str, name: &str) -> Vec<String> {
        self.all(selector)
            .iter()
            .filter_map(|element| element.attr(name))
            .map(str::to_owned)
            .collect()
    }

    pub fn title(&self) -> String {
        self.text("title")
    }

    pub fn status(&self) -> String {
        self.text("#status")
    }

    pub fn is_solved(&self) -> bool {
        self.title().starts_with("Solved")
    }

    /// The label of the cell button with this value.
    pub fn label(&self, cell: &str) -> String {
        self.attr(&format!("button[name=cell][value='{cell}']"), "aria-label")
    }

    pub fn labels(&self) -> Vec<String> {
        self.attrs("button[name=cell]", "aria-label")
    }

    /// The id in the URL's fragment, which must be on the page.
    pub fn focus(&self) -> String {
        let (_, id) =
            self.url.split_once('#').unwrap_or_else(|| panic!("no fragment in {}", self.url));
        self.attr(&format!("[id='{id}']"), "id")
    }

    pub fn reload(&self) -> Self {
        self.browser.get(&self.url)
    }

    /// Follows the link with this text.
    pub fn follow(&self, text: &str) -> Self {
        let link = self.all("a").into_iter().find(|link| text_of(link) == text);
        let href = link
            .unwrap_or_else(|| panic!("no link “{text}” at {}", self.url))
            .attr("href")
            .unwrap();
        let here = if href.starts_with('?') { self.url.split('?').next().unwrap() } else { "" };
        self.browser.get(&format!("{here}{href}"))
    }

    pub fn press(&self, cell: &str) -> Self {
        self.submit(self.one(&format!("button[name=cell][value='{cell}']")), &[])
    }

    /// Picks a tool by its value, and presses a cell.
    pub fn press_with(&self, tool: &str, cell: &str) -> Self {
        self.one(&format!("input[name=tool][value='{tool}']"));
        self.submit(self.one(&format!("button[name=cell][value='{cell}']")), &[("tool", tool)])
    }

    pub fn submit_with(&self, button: &str) -> Self {
        self.submit(self.one(button), &[])
    }

    /// Presses the button with this text.
    pub fn click(&self, text: &str) -> Self {
        self.fill(&[], text)
    }

    /// Gives some fields new values, and presses the button with this text.
    pub fn fill(&self, fields: &[(&str, &str)], text: &str) -> Self {
        let button = self.all("button").into_iter().find(|button| text_of(button) == text);
        self.submit(button.unwrap_or_else(|| panic!("no button “{text}” at {}", self.url)), fields)
    }

    pub fn type_line(&self, line: &str) -> Self {
        self.fill(&[("command", line)], "Send")
    }

    /// Posts `fields` with the board's hidden ones, and follows no redirect.
    pub fn send(&self, fields: &[(&str, &str)], headers: &[(&str, &str)]) -> Self {
        let hidden = self.all("#board input[type=hidden], #draft input[type=hidden]").into_iter();
        let hidden = hidden.filter_map(|input| input.attr("name").zip(input.attr("value")));
        let body: Vec<(&str, &str)> = fields.iter().copied().chain(hidden).collect();
        let body = serde_urlencoded::to_string(body).unwrap();
        self.browser.send("POST", &self.attr("#board, #draft", "action"), headers, &body)
    }

    /// Posts `fields` as the script does.
    pub fn by_script(&self, fields: &[(&str, &str)]) -> Self {
        const SCRIPT: &[(&str, &str)] = &[("pawzles-script", "1")];
        let answer = self.send(fields, SCRIPT);
        match answer.header("location") {
            Some(location) => self.browser.send("GET", location, SCRIPT, ""),
            None => answer,
        }
    }

    /// The same page in another browser, or in one that is sent to another server.
    pub fn in_browser(mut self, browser: &Browser) -> Self {
        self.browser = browser.clone();
        self
    }

    pub fn theme(&self) -> &str {
        self.html.root_element().attr("data-theme").unwrap()
    }

    /// What the page warns of; empty if nothing.
    pub fn warning(&self) -> String {
        self.texts("#warning").concat()
    }

    fn submit(&self, button: ElementRef<'_>, changed: &[(&str, &str)]) -> Self {
        let mut ancestors = button.ancestors().filter_map(ElementRef::wrap);
        let form = ancestors.find(|element| element.value().name() == "form").unwrap();
        let inputs = "input:not([type=radio], [type=checkbox]), input[checked]";
        let mut fields: Vec<(&str, &str)> = (within(form, inputs).into_iter().chain([button]))
            .filter_map(|input| {
                Some((input.attr("name")?, input.attr("value").unwrap_or_default()))
            })
            .collect();
        for select in within(form, "select") {
            let options = [within(select, "option[selected]"), within(select, "option")].concat();
            fields.push((select.attr("name").unwrap(), options[0].attr("value").unwrap()));
        }
        for area in within(form, "textarea[name]") {
            fields.push((area.attr("name").unwrap(), area.text().next().unwrap_or_default()));
        }
        fields.retain(|(name, _)| changed.iter().all(|(other, _)| other != name));
        fields.extend(changed);
        let action = form.attr("action").unwrap();
        if form.attr("method") == Some("get") {
            let (path, fragment) = action.split_at(action.find('#').unwrap_or(action.len()));
            let query = serde_urlencoded::to_string(fields).unwrap();
            return self.browser.get(&format!("{path}?{query}{fragment}"));
        }
        self.browser.post(action, &fields)
    }

    /// Applies hints until the board is solved.
    pub fn solve_by_hints(&self) -> Self {
        let mut page = self.click("Hint");
        for _ in 0..2000 {
            page = page.click("Apply hint");
            if page.is_solved() {
                return page;
            }
        }
        panic!("hints did not solve {}", self.url);
    }

    pub fn gzipped_size(&self) -> usize {
        use std::io::Write;
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
        encoder.write_all(&self.body).unwrap();
        encoder.finish().unwrap().len()
    }
}
