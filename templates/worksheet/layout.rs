//! How many puzzles go on a page, and how large. Lengths are millimetres.

use super::Entry;

/// Inside the margins, what A4 is wide and Letter is high, less a little for a printer's own.
const PAGE_WIDTH: f64 = 186.0;
const PAGE_HEIGHT: f64 = 250.0;
const GAP: f64 = 6.0;
/// The name, the date and up to two lines of rule.
const HEADING: f64 = 21.0;
/// In large print the rule takes more lines, and so does the text beside the QR code.
const MORE_IN_LARGE_PRINT: f64 = 15.0;
const LINE: f64 = 4.5;
/// Of a letter of the notes, with room to spare for a wide font.
const LETTER: f64 = 1.95;
const NARROWEST_NOTES: f64 = 62.0;
const LARGEST_SCALE: f64 = 1.9;
/// The stylesheet enlarges the text as much.
const LARGE_PRINT: f64 = 1.6;

#[derive(Clone, Copy)]
pub struct Layout {
    pub cols: usize,
    pub rows: usize,
    zoom: f64,
}

/// How one puzzle fills its place.
pub struct Fit {
    pub scale: f64,
    pub has_notes_beside: bool,
}

impl Layout {
    /// The most to a page that leaves every puzzle easy to write on.
    pub fn of(entries: &[Entry], is_large: bool) -> Self {
        let zoom = if is_large { LARGE_PRINT } else { 1.0 };
        let layout = |(cols, rows)| Self { cols, rows, zoom };
        let is_filled = |it: &Self| it.cols * it.rows < entries.len() + 2 && entries.len() > 1;
        let is_roomy = |it: &Self| entries.iter().all(|entry| it.fit(entry).scale >= zoom);
        let crowded = [(2, 3), (2, 2), (1, 2)].map(layout);
        crowded.into_iter().filter(is_filled).find(is_roomy).unwrap_or(layout((1, 1)))
    }

    pub fn fit(self, entry: &Entry) -> Fit {
        let share = |room: f64, parts: usize| (room + GAP) / parts as f64 - GAP;
        let width = share(PAGE_WIDTH, self.cols);
        let foot = entry.qr.side.max(2.0 * LINE * self.zoom) + 1.0;
        let more = if self.zoom > 1.0 { MORE_IN_LARGE_PRINT } else { 0.0 };
        let height = share(PAGE_HEIGHT - HEADING * self.zoom - more, self.rows) - foot;
        let scale_in = |width: f64, height: f64| {
            (width / entry.figure.width)
                .min(height / entry.figure.height)
                .min(LARGEST_SCALE * self.zoom)
        };
        if entry.notes.is_empty() {
            return Fit { scale: scale_in(width, height), has_notes_beside: false };
        }
        let mut columns = (0..60).map(|more| NARROWEST_NOTES * self.zoom + f64::from(more));
        let beside = (columns.find(|&column| self.notes_height(entry, column) <= height))
            .map_or(0.0, |column| scale_in(width - column - GAP, height));
        let below = scale_in(width, height - self.notes_height(entry, width) - 2.0);
        match beside.max(below) {
            // Too many notes for one page run on to the next, and the figure keeps its size.
            best if self.rows == 1 && best < 0.8 * self.zoom.min(scale_in(width, height)) => {
                Fit { scale: scale_in(width, height).min(self.zoom), has_notes_beside: false }
            }
            scale => Fit { scale, has_notes_beside: beside >= below },
        }
    }

    fn notes_height(self, entry: &Entry, width: f64) -> f64 {
        let letters = (width / (LETTER * self.zoom) - 3.0).max(1.0);
        let height = |note: &String| (note.chars().count() as f64 / letters).ceil() * LINE + 0.8;
        entry.notes.iter().map(height).sum::<f64>() * self.zoom
    }
}
