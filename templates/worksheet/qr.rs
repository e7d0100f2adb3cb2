//! A link as a QR code.

use std::fmt::Write;

use maud::{Markup, html};
use qrcodegen::{Mask, QrCode, QrCodeEcc, QrSegment, Version};

/// In millimetres. A phone's camera reads it, from an office printer.
const MODULE: f64 = 0.42;

#[derive(Default)]
pub struct Qr {
    /// In millimetres.
    pub side: f64,
    /// The space round it is its quiet zone.
    pub drawing: Markup,
}

/// Nothing, for a link that is too long for any code.
pub fn draw(url: &str) -> Qr {
    // Trying all eight masks took half of a sheet's time. A puzzle's code is random enough for any.
    let (segments, mask) = (QrSegment::make_segments(url), Some(Mask::new(2)));
    let (least, most) = (Version::MIN, Version::MAX);
    let code = QrCode::encode_segments_advanced(&segments, QrCodeEcc::Low, least, most, mask, true);
    let Ok(code) = code else { return Qr::default() };
    let mut runs = String::new();
    for y in 0..code.size() {
        let row: Vec<i32> = (0..code.size()).filter(|&x| code.get_module(x, y)).collect();
        for run in row.chunk_by(|a, b| a + 1 == *b) {
            let _ = write!(runs, "M{} {y}.5h{}", run[0], run.len());
        }
    }
    let side = MODULE * f64::from(code.size());
    let mm = format!("{side:.1}mm");
    let drawing = html! {
        svg.qr viewBox={ "0 0 " (code.size()) " " (code.size()) } width=(mm) height=(mm) aria-hidden="true" { path d=(runs) {} }
    };
    Qr { side, drawing }
}
