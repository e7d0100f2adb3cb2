//! The settings page.

use maud::{Markup, html};

use crate::paths;
use crate::play::clock::Moment;
use crate::play::tz::Tz;
use crate::play::zone::Zone;
use crate::puzzle::settings::{SHARED, Setting};
use crate::templates::components::{Field, segment};
use crate::templates::layout::{Page, PageContext};

pub const ZONE: &str = "zone";

pub struct SettingsPage<'a> {
    pub status: Option<&'a str>,
    /// The path of the board that the player came from.
    pub back: Option<&'a str>,
    /// Where cookies are refused, it carries that board's game and the settings.
    pub query: &'a str,
    pub zone: Zone,
    /// A zone that could not be read. The status says why.
    pub refused_zone: Option<&'a str>,
}

/// The script fills the form in and shows it, if the browser is in another zone. Without the script
/// there is a link to the list. Saving leads to `then`.
pub fn zone_offer(zone: Zone, then: Option<&str>) -> Markup {
    html! {
        form #zone-offer.centred hidden method="post" action=(paths::SETTINGS) {
            input type="hidden" name=(ZONE) value=(zone.tz);
            @if let Some(path) = then { input type="hidden" name="then" value=(path); }
        }
    }
}

/// Without the script nobody can offer the browser's zone, so this leads to the list.
pub fn zone_link() -> Markup {
    html! { a href=(paths::ZONES) { "Choose your time zone" } }
}

pub fn render(context: &PageContext<'_>, page: &SettingsPage<'_>) -> Markup {
    let &SettingsPage { status, back, query, zone, refused_zone } = page;
    let zone_field = Field {
        id: ZONE,
        label: "Time zone",
        help: Some(
            "Such as America/Los_Angeles, or just the city. Your dailies and streaks turn at midnight there. Leave it empty for UTC.",
        ),
        error: refused_zone.and(status),
    };
    let zone_name = refused_zone.unwrap_or(if zone.is_utc() { "" } else { zone.tz.name() });
    let group = |heading: &str, settings: &[&Setting]| {
        html! {
            section.card {
                h2 { (heading) }
                @for setting in settings {
                    .setting {
                        p.quiet id={ (setting.key) "-help" } { (setting.help) }
                        fieldset.switch aria-describedby={ (setting.key) "-help" } {
                            legend { (setting.label) }
                            @for choice in setting.choices {
                                @let is_chosen = context.settings.get(setting) == choice.value;
                                (segment(setting.key, choice.value, choice.label, is_chosen))
                            }
                        }
                    }
                }
            }
        }
    };
    let main = html! {
        form.prose.settings method="post" action={ (paths::SETTINGS) (query) } {
            h1 { "Settings" }
            @if let Some(status) = status { p.warning #status { (status) } }
            @if let Some(back) = back {
                input type="hidden" name="back" value=(back);
                p { a href={ (back) (query) } { "Back to your puzzle" } }
            }
            (group("Every game", SHARED))
            section.card #your-day { h2 { "Your day" } (zone_field.text(zone_name))
                p { a href=(paths::ZONES) { "Choose from a list" } }
            }
            @for game in context.games.iter().filter(|game| !game.settings.is_empty()) {
                (group(game.name, game.settings))
            }
            p.save { button.button.primary { "Save settings" } }
            p.quiet { "Settings are kept in a cookie in this browser." }
        }
        (zone_offer(zone, None))
    };
    let title = format!("{} - Pawzles", status.unwrap_or("Settings"));
    let description = "Colours, the clock, your time zone, speech and each game's helpers.";
    Page { title: &title, description, main, ..Page::default() }.render_with_extras(context)
}

/// Every zone as a button, under the time that it is there, which is what a visitor knows.
pub fn zones(context: &PageContext<'_>, now: Moment) -> Markup {
    let mut places: Vec<_> =
        Tz::places().map(|tz| (Zone { tz, earlier: None }.time(now), tz.city(), tz)).collect();
    places.sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));
    let description =
        "Open the time that your clock shows, and choose a city in your country or near you.";
    let main = html! {
        form.prose method="post" action=(paths::SETTINGS) {
            h1 { "Your time zone" }
            p { (description) }
            input type="hidden" name="then" value=(paths::HOME);
            @for same_time in places.chunk_by(|a, b| a.0 == b.0) {
                details {
                    summary { (same_time[0].0.format("%H:%M on %A")) }
                    .buttons {
                        @for (_, city, tz) in same_time { button.button name=(ZONE) value=(tz) { (city.as_deref().unwrap_or_default()) } " " }
                    }
                }
            }
        }
    };
    Page { title: "Your time zone - Pawzles", description, main, ..Page::default() }.render(context)
}
