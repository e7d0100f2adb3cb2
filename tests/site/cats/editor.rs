//! What only the Cats editor has: its typed lines, its colours and its quota.

use crate::harness::{Page, Site};

fn blank(site: &Site) -> Page {
    site.browser().get("/cats/make").click("Start blank")
}

/// Each cell's colour, from its label.
fn colours(page: &Page) -> Vec<String> {
    page.labels().iter().map(|label| label.rsplit(", ").nth(1).unwrap().to_owned()).collect()
}

#[test]
fn typed_lines_paint_read_and_reshape() {
    let site = Site::start();
    let mut page = blank(&site);
    for (line, reply) in [
        ("blue c1-d2", "Painted C1, D1, C2 and D2 blue."),
        ("a6", "Painted A6 blue."),
        ("Paint bravo two gray; starter b2", "Painted B2 grey. Starter cat placed at B2."),
        ("row 2", "A2 sand; B2 grey with a starter cat; C2 to D2 blue; E2 to F2 sand."),
        ("where is blue?", "Blue: C1, D1, C2, D2 and A6."),
        ("read c1", "C1 blue."),
        ("cat b2 e5", "Starter cat placed at E5. Starter cat removed from B2."),
        ("colours", "3 of 6 colours: blue, 5 cells; sand, 30 cells; grey, 1 cell."),
        ("gold", "Brush: gold."),
        ("size 9x9", "The board is now 9×9."),
        ("cats two", "Each row, column and region now holds 2 cats."),
    ] {
        page = page.type_line(line);
        assert!(page.text("#reply").starts_with(reply), "{line}: {}", page.text("#reply"));
    }
    assert_eq!(page.attrs("[name=brush][checked], [name=stars][checked]", "value"), ["gold", "2"]);
    for (line, cause) in [
        ("red a1; plaid a2", "“plaid” is not a colour"),
        ("red z9", "Z9"),
        ("size 8x9", "from 4 to 20"),
        ("cats 4", "1, 2 or 3"),
    ] {
        let refused = page.type_line(line);
        assert!(refused.text("#reply").contains(cause), "{line}: {}", refused.text("#reply"));
        assert_eq!(refused.labels(), page.labels());
    }
}

#[test]
fn either_button_saves_both_the_size_and_the_quota() {
    let site = Site::start();
    let shape = |page: &Page| (page.labels().len(), page.attr("[name=stars][checked]", "value"));
    let page = blank(&site).fill(&[("size", "9"), ("stars", "3")], "Resize");
    assert_eq!(shape(&page), (81, "3".into()));
    let page = page.fill(&[("size", "5"), ("stars", "2")], "Set cats").press("A1");
    assert_eq!(shape(&page), (25, "2".into()));
    assert_eq!(page.label("A1"), "empty, red, A1");
}

#[test]
fn painted_colours_stay_through_a_repair_a_play_test_and_publishing() {
    let site = Site::start();
    let stripes = "gold row 1; mint row 2; slate row 3; peach row 4; olive row 5";
    let page = blank(&site).type_line("size 5").type_line(stripes);
    let broken = page.type_line("olive a1");
    assert!(broken.text("#verdict").contains("The olive region, which starts at A1"));
    let painted = broken.type_line("undo");
    let repaired = painted.type_line("unique");
    let moves = repaired.text("#reply").matches(" into the ").count();
    let changed = colours(&painted).into_iter().zip(colours(&repaired)).filter(|(a, b)| a != b);
    assert_eq!(changed.count(), moves, "{}", repaired.text("#reply"));
    assert_eq!(repaired.attr("[name=brush][checked]", "value"), "olive");
    assert_eq!(colours(&repaired.click("Play-test")), colours(&repaired));
    let published = repaired.reload().fill(&[("title", "Stripes")], "Publish");
    let board = published.in_browser(&site.browser()).reload().follow("Play");
    assert_eq!(colours(&board), colours(&repaired));
}
