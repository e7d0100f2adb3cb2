//! The pages that are the same whatever a visitor has played, kept drawn and compressed.

use std::sync::Arc;

use axum::response::Response;
use maud::Markup;
use quick_cache::sync::Cache;

use super::visitor::Visitor;
use crate::puzzle::settings::{Settings, THEME};
use crate::templates::layout::PageContext;
use crate::web::http::compression::KeptBody;
use crate::web::http::response::page;

/// Room for every page in every theme.
const PAGES_IN_MEMORY: usize = 400;

/// By the page's path, its theme and the site's origin.
pub struct ReadingPages(Cache<(String, &'static str, String), Arc<KeptBody>>);

impl ReadingPages {
    pub fn new() -> Self {
        Self(Cache::new(PAGES_IN_MEMORY))
    }
}

impl Visitor {
    /// Of the visitor's settings, `draw` gets the theme alone. Back may show a stored copy.
    pub fn reading_page(
        &self,
        path: &str,
        draw: impl FnOnce(&PageContext<'_>) -> Markup,
    ) -> Response {
        if self.warning().is_some() {
            return page(draw(&self.context()));
        }
        let (pages, theme) = (&self.site.reading_pages.0, self.prefs.settings.get(&THEME));
        let key = (path.to_owned(), theme, self.origin.clone());
        let kept = pages.get(&key).unwrap_or_else(|| {
            let mut settings = Settings::default();
            settings.set(&THEME, theme);
            let markup = draw(&PageContext { settings: &settings, ..self.context() });
            let kept = Arc::new(KeptBody::new(markup.into_string()));
            pages.insert(key, kept.clone());
            kept
        });
        kept.response(self.encoding, "text/html; charset=utf-8", "private, no-cache")
    }
}
