//! A Cats board from elsewhere, brought with its marks as a picture, as text or by painting it.

use serde_json::{Value, json};

use crate::harness::{Browser, Page, Site, check, run, stdout};

/// Its cats are at B1, D2, A3, E4 and C5.
const FIVE: [&str; 5] = ["AABBB", "CDDBB", "CEDBD", "CEDDD", "CEEDD"];
const COLOURS: [[u8; 3]; 13] = [
    [150, 190, 255],
    [255, 123, 96],
    [179, 223, 160],
    [187, 163, 226],
    [255, 201, 146],
    [60, 60, 200],
    [230, 243, 136],
    [223, 223, 223],
    [185, 150, 110],
    [255, 147, 243],
    [98, 239, 234],
    [40, 160, 90],
    [200, 40, 90],
];

/// A PNG of coloured cells, with a blot for each cat and a dot for each cross.
fn picture(rows: &[&str], cats: &[&str], crosses: &[&str]) -> Vec<u8> {
    let side = 40 * rows.len();
    let pixel = |at: usize| {
        let (x, y) = (at % side, at / side);
        let name = format!("{}{}", char::from(b'A' + (x / 40) as u8), y / 40 + 1);
        let from_centre = (x % 40).abs_diff(20).pow(2) + (y % 40).abs_diff(20).pow(2);
        let is_marked = |cells: &[&str], reach: usize| {
            cells.contains(&name.as_str()) && from_centre < reach * reach
        };
        match x % 40 == 0 || y % 40 == 0 || is_marked(cats, 11) || is_marked(crosses, 4) {
            true => [0; 3],
            false => COLOURS[usize::from(rows[y / 40].as_bytes()[x / 40] - b'A')],
        }
    };
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side as u32, side as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&Vec::from_iter((0..side * side).flat_map(pixel)))
        .unwrap();
    bytes
}

fn send(browser: &Browser, file: &[u8]) -> Page {
    let door =
        browser.get("/").follow("Stuck on a Queens or Star Battle board? Send the screenshot");
    browser.upload(&door.attr("#upload", "action"), &door.attr("[type=file]", "name"), file)
}

#[test]
fn a_screenshot_opens_in_play_with_its_colours_and_marks() {
    let site = Site::start();
    for browser in [site.browser(), site.browser_refusing_cookies()] {
        let page = send(&browser, &picture(&FIVE, &["B1"], &["E5"]));
        assert_eq!(page.label("B1"), "cat, blue, B1");
        assert!(page.label("E5").starts_with("crossed, purple"), "{}", page.label("E5"));
        assert!(page.status().contains("B1"), "{}", page.status());
        assert!(page.solve_by_hints().is_solved());
    }
}

#[test]
fn a_wrong_mark_is_the_first_hint() {
    let site = Site::start();
    let hint =
        send(&site.browser(), &picture(&FIVE, &["A1"], &[])).type_line("hint").type_line("explain");
    assert!(hint.status().contains("A1"), "{}", hint.status());
    let steps = stdout(&["explain", "cats", "--json"], picture(&FIVE, &["A1"], &[]));
    let steps: Value = serde_json::from_str(&steps).unwrap();
    assert_eq!(
        (&steps["steps"][0]["technique"], &steps["solved"]),
        (&json!("mistakes"), &json!(true))
    );
}

#[test]
fn a_later_screenshot_is_one_step_and_loses_nothing() {
    let site = Site::start();
    let browser = site.browser();
    send(&browser, &picture(&FIVE, &["B1"], &[])).type_line("cat d2");
    let later = picture(&FIVE, &["B1", "A3"], &[]);
    send(&browser, &later);
    let page = send(&browser, &later);
    assert!(page.label("A3").starts_with("cat") && !page.label("D2").starts_with("cat"));
    assert!(page.type_line("undo").label("D2").starts_with("cat"));
}

#[test]
fn a_doubtful_cell_is_shown_and_put_right_with_a_brush() {
    let site = Site::start();
    let spoiled = picture(&["AABBB", "CDDBB", "CEDBD", "CEDDD", "CEEDF"], &["B1"], &[]);
    let page = send(&site.browser(), &spoiled);
    assert!(page.text("#verdict").contains("which region has E5"), "{}", page.text("#verdict"));
    assert!(page.label("E5").contains("in doubt") && !page.has("#try"));
    let page = page.type_line("purple e5");
    assert!(!page.has(".doubt") && !page.text("#side").contains("D2"));
    assert!(page.click("Play with hints").label("B1").starts_with("cat"));

    let output = run(&["check", "cats", "--json"], &spoiled);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(
        report["valid"] == false && report["error"].as_str().unwrap().contains("E5"),
        "{report}"
    );
}

#[test]
fn a_grid_of_marks_opens_on_that_position() {
    let site = Site::start();
    let text = FIVE.join("\n") + "\n\nxQ...\n.....\n.....\n.....\n....x";
    let door = site.browser().get("/cats/make?stuck");
    let page = door.fill(&[("puzzle", &text)], "Check puzzle").click("Play with hints");
    assert!(page.label("B1").starts_with("cat") && page.label("E5").starts_with("crossed"));
    assert_eq!(check("cats", &text)["marks"], json!({ "cats": ["B1"], "crosses": ["A1", "E5"] }));
    // An answer is no position, and an unknown sign is not guessed at.
    for marks in [".X...\n...X.\nX....\n....X\n..X..", "o....\n.....\n.....\n.....\n....."] {
        let report = check("cats", &format!("{}\n\n{marks}", FIVE.join("\n")));
        assert!(
            report.get("marks").is_none() && report["warnings"].to_string().contains("ignored")
        );
    }
}

#[test]
fn a_board_is_painted_with_its_marks_and_no_answer_is_shown() {
    let site = Site::start();
    let mut page = site.browser().get("/cats/make?stuck").click("Paint it");
    let lines = [
        "size 5",
        "purple a1-e5",
        "blue a1-b1",
        "red c1-e1 d2-e2 d3",
        "green a2-a5",
        "orange b3-b5 c5",
    ];
    for line in lines.into_iter().chain(["mark b1 e5", "mark b1"]) {
        page = page.type_line(line);
    }
    assert_eq!(page.status(), "Marked: B1 cat. Exactly one solution.");
    assert!(!page.text("#verdict").contains("D2") && !page.has("#exports"));
    assert!(page.click("Play with hints").label("E5").starts_with("crossed"));
}

#[test]
fn a_picture_of_todays_daily_counts_as_help() {
    let site = Site::start();
    let browser = site.browser();
    let daily = browser.get("/cats/daily");
    let colours: Vec<String> =
        daily.labels().iter().map(|it| it.rsplit(", ").nth(1).unwrap().to_owned()).collect();
    let mut known = colours.clone();
    known.sort();
    known.dedup();
    let letters: Vec<u8> =
        colours.iter().map(|it| b'A' + known.binary_search(it).unwrap() as u8).collect();
    let rows: Vec<&str> =
        letters.chunks(known.len()).map(|row| str::from_utf8(row).unwrap()).collect();
    assert_eq!(send(&browser, &picture(&rows, &[], &[])).labels(), daily.labels());
    assert_eq!(site.rows("help_given"), 1);
}

#[test]
fn a_refusal_names_its_cause_on_the_form() {
    let site = Site::start();
    let whole = picture(&FIVE, &[], &[]);
    for (file, code, cause) in [
        (&[][..], 422, "No picture was chosen"),
        (&whole[..200], 422, "cut short"),
        (b"\0\0\0\x18ftypheic", 422, "HEIC files cannot be read. Send a screenshot"),
        (&picture(&["AA", "AA"], &[], &[]), 422, "A photograph of paper"),
        (&vec![0; 11 << 20], 413, "larger than 10 MB"),
    ] {
        let page = send(&site.browser(), file);
        assert!(
            page.code == code && page.status().contains(cause),
            "{} {}",
            page.code,
            page.status()
        );
        assert!(page.has("#upload"));
    }
    assert!(
        site.browser().upload("/logic/make", "picture", &whole).status().contains("no pictures")
    );
    assert_eq!(site.rows("works"), 0);
}

#[test]
fn check_takes_a_picture_on_standard_input() {
    let report = stdout(&["check", "cats", "--json"], picture(&FIVE, &["A3", "B1"], &["A1"]));
    let report: Value = serde_json::from_str(&report).unwrap();
    assert_eq!(report["puzzle"]["rows"], json!(FIVE));
    assert_eq!(report["marks"], json!({ "cats": ["B1", "A3"], "crosses": ["A1"] }));
}
