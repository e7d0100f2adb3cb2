//! An attempt's clock. It is only ever read at an action, so it cannot see a player leave;
//! instead no gap between two actions counts for more than `LONGEST_GAP_MS`.

/// Milliseconds since the Unix epoch.
pub type Moment = i64;

pub const LONGEST_GAP_MS: u64 = 2 * 60 * 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub counted_ms: u64,
    /// The last action, while the clock runs.
    pub since: Option<Moment>,
}

impl Clock {
    pub fn reading(self, now: Moment) -> u64 {
        let gap = self.since.map_or(0, |since| now.saturating_sub(since).max(0).unsigned_abs());
        self.counted_ms.saturating_add(gap.min(LONGEST_GAP_MS))
    }

    /// The most that it can read before the next action.
    pub fn ceiling(self) -> u64 {
        self.counted_ms.saturating_add(LONGEST_GAP_MS)
    }

    pub fn run(&mut self, now: Moment) {
        *self = Self { counted_ms: self.reading(now), since: Some(now) };
    }

    pub fn stop(&mut self, now: Moment) {
        *self = Self { counted_ms: self.reading(now), since: None };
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
    fn time_away_and_time_stopped_do_not_count() {
        let mut clock = Clock::default();
        assert_eq!(clock.reading(5000), 0);
        clock.run(5000);
        clock.run(8000);
        clock.run(86_400_000);
        clock.stop(86_401_000);
        assert_eq!(clock.reading(99_000_000), 3000 + LONGEST_GAP_MS + 1000);
    }

    #[test]
    fn a_server_clock_set_back_takes_no_time_off() {
        assert_eq!(Clock { counted_ms: 700, since: Some(9000) }.reading(1000), 700);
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
