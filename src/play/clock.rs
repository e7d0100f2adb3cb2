//! An attempt's clock. It runs from the board's first showing, and is only ever read at an action.
//! The script says how much of the time since the last one was play, and how much the page was out
//! of view. Without it nobody can tell, so no gap counts for more than `LONGEST_GAP_MS`.

/// Milliseconds since the Unix epoch.
pub type Moment = i64;

pub const LONGEST_GAP_MS: u64 = 10 * 60 * 1000;
/// The script gives a request up after this long.
const LONGEST_TRANSIT_MS: u64 = 15 * 1000;

/// What a form says of the page that it was on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Viewing {
    /// When the page was drawn.
    pub shown: Option<Moment>,
    /// From the script: how long the page has been out of view since the last action.
    pub unseen_ms: Option<u64>,
    /// From the script: how long the page has been in view and not waiting for the server.
    pub played_ms: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub counted_ms: u64,
    /// The moment up to which it has counted. `None` before the first action, and while stopped.
    pub since: Option<Moment>,
    /// The page was left at that moment, so nothing counts until the board is shown again.
    pub is_away: bool,
}

fn ms_between(earlier: Moment, later: Moment) -> u64 {
    later.saturating_sub(earlier).max(0).unsigned_abs()
}

impl Clock {
    /// What it reads on a page that is drawn at `now`.
    pub fn reading(self, now: Moment) -> u64 {
        self.counted_ms.saturating_add(self.unwatched_until(now))
    }

    fn unwatched_until(self, moment: Moment) -> u64 {
        let since = self.since.filter(|_| !self.is_away);
        since.map_or(0, |since| ms_between(since, moment).min(LONGEST_GAP_MS))
    }

    /// Counts the time up to an action. A page's farewell may arrive after the next page has been
    /// drawn, so the time on the action's own page counts whether or not the clock is away.
    pub fn advance(&mut self, now: Moment, viewing: Viewing) {
        let page_start = self.since.max(viewing.shown).unwrap_or(now).min(now);
        let (before, on_page) = (self.unwatched_until(page_start), ms_between(page_start, now));
        // Play goes on while a request travels, so the next may report more than the gap between them.
        let is_latest_page = viewing.shown.is_some() && viewing.shown >= self.since;
        let slack = if is_latest_page { LONGEST_TRANSIT_MS } else { 0 };
        let gap = match viewing.unseen_ms.map(|unseen| on_page.saturating_sub(unseen)) {
            Some(in_view) => {
                let played = viewing.played_ms.unwrap_or(in_view);
                before.saturating_add(played.min(in_view.saturating_add(slack)))
            }
            None => before.saturating_add(on_page).min(LONGEST_GAP_MS),
        };
        self.counted_ms = self.counted_ms.saturating_add(gap);
        self.start(now);
    }

    pub fn start(&mut self, now: Moment) {
        (self.since, self.is_away) = (Some(now), false);
    }

    pub fn stop(&mut self) {
        (self.since, self.is_away) = (None, false);
    }
}

/// "0:07", "12:34", "1:02:03".
pub fn digits(ms: u64) -> String {
    let seconds = ms / 1000;
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// "1 minute 5 seconds", since a screen reader takes "1:05" for a time of day.
pub fn spoken(ms: u64) -> String {
    use crate::puzzle::words::count;
    match ((ms / 60_000) as usize, (ms / 1000 % 60) as usize) {
        (0, seconds) => count(seconds, "second"),
        (minutes, 0) => count(minutes, "minute"),
        (minutes, seconds) => format!("{} {}", count(minutes, "minute"), count(seconds, "second")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_the_script_a_gap_counts_up_to_the_limit() {
        let mut clock = Clock::default();
        assert_eq!(clock.reading(5000), 0);
        clock.advance(8000, Viewing { shown: Some(5000), ..Viewing::default() });
        clock.advance(86_400_000, Viewing { shown: Some(86_399_000), ..Viewing::default() });
        clock.stop();
        assert_eq!(clock.reading(99_000_000), 3000 + LONGEST_GAP_MS);
    }

    #[test]
    fn only_the_time_played_counts_however_long_a_request_takes() {
        let mut clock = Clock::default();
        let viewing = |shown, played| Viewing {
            shown: Some(shown),
            unseen_ms: Some(0),
            played_ms: Some(played),
        };
        clock.advance(9000, viewing(0, 1000));
        assert_eq!(clock.counted_ms, 1000);
        // These moves were made while the first was on its way.
        clock.advance(9100, viewing(9000, 5000));
        assert_eq!(clock.counted_ms, 6000);
        // Another tab has been in view all along, and that time is counted already.
        clock.advance(9500, viewing(0, 9500));
        assert_eq!(clock.counted_ms, 6400);
    }

    #[test]
    fn a_page_from_the_future_takes_no_time_off() {
        let mut clock = Clock { counted_ms: 700, since: Some(1000), is_away: false };
        clock.advance(
            3000,
            Viewing { shown: Some(Moment::MAX), unseen_ms: Some(u64::MAX), played_ms: None },
        );
        assert_eq!(clock.counted_ms, 2700);
    }

    #[test]
    fn a_server_clock_set_back_takes_no_time_off() {
        assert_eq!(Clock { counted_ms: 700, since: Some(9000), is_away: false }.reading(1000), 700);
    }

    #[test]
    fn times_are_written_and_spoken() {
        assert_eq!([7_900, 754_000, 3_723_000].map(digits), ["0:07", "12:34", "1:02:03"]);
        assert_eq!(
            [1000, 120_000, 65_000].map(spoken),
            ["1 second", "2 minutes", "1 minute 5 seconds"]
        );
    }
}
