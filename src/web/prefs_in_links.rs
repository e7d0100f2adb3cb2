//! Where cookies are refused, the preferences travel in the parameter `o`. It is added here to every
//! link, form and redirect within the site, so that no page can forget it.

use axum::body::to_bytes;
use axum::extract::Request;
use axum::http::header;
use axum::response::{IntoResponse, Response};

use crate::paths;
use crate::web::http::error::PageError;
use crate::web::http::form;
use crate::web::state::prefs::{ChangedParameter, Prefs};

/// The parameter that a request came with, if it brought no cookie in its place.
pub fn of_request(request: &mut Request) -> Option<String> {
    let query = request.uri().query().filter(|query| query.contains("o="))?;
    let parameter = Prefs::parse(form::parse(query.as_bytes()).get("o")?).parameter();
    let parameter = parameter.filter(|_| Prefs::from_headers(request.headers()).is_none())?;
    // A page that is kept compressed could not be changed. The outer layers still compress it.
    request.headers_mut().remove(header::ACCEPT_ENCODING);
    Some(parameter)
}

pub async fn add(of_request: Option<String>, mut response: Response) -> Response {
    let Some(parameter) = of_request else { return response };
    let changed = response.extensions_mut().remove::<ChangedParameter>();
    let Some(parameter) = changed.map_or(Some(parameter), |it| it.0) else { return response };
    let (mut head, body) = response.into_parts();
    if let Some(location) = head.headers.get_mut(header::LOCATION)
        && let Ok(Ok(with)) =
            location.to_str().map(|url| with_parameter(url, &parameter, "&").parse())
    {
        *location = with;
    }
    let kind = head.headers.get(header::CONTENT_TYPE);
    if !kind.is_some_and(|kind| kind.as_bytes().starts_with(b"text/html")) {
        return Response::from_parts(head, body);
    }
    let Ok(page) = to_bytes(body, usize::MAX).await else {
        return PageError::fault("a page could not be read back").into_response();
    };
    head.headers.remove(header::CONTENT_LENGTH);
    Response::from_parts(head, in_page(&String::from_utf8_lossy(&page), &parameter).into())
}

/// maud escapes every `<`, `>` and `"` that is text, so those that are left are the markup's own.
fn in_page(page: &str, parameter: &str) -> String {
    let in_tag = |tag: &str| {
        let attribute = match tag.split_once(' ')?.0 {
            // A permanent link is for sharing, and so is the same for everyone.
            "a" if !tag.contains("rel=\"bookmark\"") => " href=\"",
            "form" => " action=\"",
            _ => return None,
        };
        let (before, rest) = tag.split_once(attribute)?;
        let (url, after) = rest.split_once('"')?;
        Some(format!("{before}{attribute}{}\"{after}", with_parameter(url, parameter, "&amp;")))
    };
    let mut changed = String::with_capacity(page.len());
    for tag in page.split_inclusive('<') {
        changed += in_tag(tag).as_deref().unwrap_or(tag);
    }
    changed
}

fn with_parameter(url: &str, parameter: &str, ampersand: &str) -> String {
    let (address, fragment) = url.split_at(url.find('#').unwrap_or(url.len()));
    let has_it = address.split(['?', '&', ';']).skip(1).any(|pair| pair.starts_with("o="));
    if has_it || !address.starts_with(['/', '?']) || address.starts_with(&paths::static_file("")) {
        return url.to_owned();
    }
    let separator = if address.contains('?') { ampersand } else { "?" };
    format!("{address}{separator}{parameter}{fragment}")
}
