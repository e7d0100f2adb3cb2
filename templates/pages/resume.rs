//! The list of games to resume.

use maud::{Markup, html};

use crate::paths::{self, Tab};
use crate::play::clock::Moment;
use crate::play::zone::Zone;
use crate::store::Listed;
use crate::templates::components::picture;
use crate::templates::dynamic::GameInfo;
use crate::templates::focus::Focus;
use crate::templates::icons::Icon;

#[derive(Default)]
pub struct ResumeList<'a> {
    pub games: Vec<Listed>,
    /// The path of a game that has just been taken off the list.
    pub dismissed: Option<&'a str>,
    /// The page that the list is on.
    pub path: &'a str,
    pub zone: Zone,
    pub now: Moment,
}

impl ResumeList<'_> {
    pub fn render(&self, games: &[GameInfo]) -> Markup {
        let game_of = |listed: &Listed| games.iter().find(|game| game.slug == listed.game);
        html! {
            @if !self.games.is_empty() || self.dismissed.is_some() {
                section id=(Focus::Resume) tabindex="-1" aria-labelledby="resume-heading" aria-describedby=[self.dismissed.map(|_| "dismissed")] {
                    h2 #resume-heading { "Carry on where you left off" }
                    @if let Some(path) = self.dismissed {
                        p #dismissed { "Dismissed. Its moves are kept: " a href=(path) { "open it again" } "." }
                    }
                    form.resume method="post" action=(paths::DISMISS) {
                        input type="hidden" name="back" value=(self.path);
                        ul { @for listed in &self.games { @if let Some(game) = game_of(listed) { (self.line(game, listed)) } } }
                    }
                }
            }
        }
    }

    fn line(&self, game: &GameInfo, listed: &Listed) -> Markup {
        // A tutorial that was begun on the rules page has a path of its own now.
        let is_moved = listed.path == paths::tab(game.slug, Tab::Rules);
        let path = if is_moved { paths::practice(&listed.path) } else { listed.path.clone() };
        let played = self.zone.time(listed.updated_at);
        let when = played.format(match (self.zone.today(self.now) - played.date()).num_days() {
            ..=0 => "today at %H:%M",
            1 => "yesterday at %H:%M",
            2..300 => "on %-d %B at %H:%M",
            _ => "on %-d %B %Y",
        });
        let name = format!("{}: {}", game.name, listed.title);
        html! {
            li {
                (picture(game.picture))
                a href=(path) { (name) " " small { "Last played " (when) @if self.zone.is_utc() { " UTC" } } } " "
                button.button.plain name="game" value={ (game.slug) "/" (listed.board) } aria-label={ "Dismiss " (name) } {
                    (Icon::CLOSE) span.text-only { "Dismiss" }
                }
            }
        }
    }
}
