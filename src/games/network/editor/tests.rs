use super::forms::{MODES, TOOLS};
use super::*;
use crate::games::network::tests::board;
use crate::puzzle::edit;
use crate::puzzle::generation::PuzzleRequest;
use crate::puzzle::{Fields, Rng, Tutor, input, testing};

fn send(draft: &mut Draft, form: &[(&str, &str)]) -> Result<String, String> {
    edit::apply::<Network>(draft, &Fields::of(form), &mut Rng::from_text("edit"))
        .map(|edited| edited.said)
}

/// Presses each of `cells`, and gives what the last press said.
fn press(draft: &mut Draft, tool: &str, cells: &str) -> String {
    let said = cells.split(' ').map(|cell| send(draft, &[("tool", tool), ("cell", cell)]).unwrap());
    said.collect::<Vec<_>>().pop().unwrap()
}

fn reshape(draft: &mut Draft, size: &str, mode: &str) -> Result<String, String> {
    send(draft, &[("do", "reshape"), ("size", size), ("mode", mode)])
}

fn blank(size: &str, mode: &str) -> Draft {
    let mut draft = Network::blank();
    reshape(&mut draft, size, mode).unwrap();
    draft
}

fn assert_drawn(draft: &Draft, text: &str) {
    assert_eq!(drawing::write(&draft.network().unwrap()), drawing::write(&board(text)));
}

#[test]
fn a_run_of_presses_draws_a_pipe_which_scrambles_into_a_puzzle() {
    let mut draft = blank("3", "bounded");
    assert!(Network::finish(&draft).unwrap_err().starts_with("There are no pipes"));
    let said = press(&mut draft, "join", "A1 B1 C1 C2 B2 A2 A3 B3 C3");
    assert_eq!(said, "B3 and C3 joined. All 9 tiles powered.");
    press(&mut draft, "clue", "C1");
    assert!(!draft.is_scrambled());
    send(&mut draft, &[("do", "scramble")]).unwrap();
    assert_drawn(&draft, "╶─┐/┌─┘/└─╴\nclues: C1");
    let (puzzle, drawn) = (Network::finish(&draft).unwrap(), draft.network().unwrap());
    let wrong = (0..9).filter(|&tile| puzzle.tiles()[tile] != drawn.tiles()[tile]).count();
    assert!(wrong >= 4 && puzzle.tiles()[2] == drawn.tiles()[2]);
    assert_eq!(Network::study(&puzzle).solution.unwrap(), drawn.tiles());
}

#[test]
fn cuts_walls_and_shapes_do_what_they_say() {
    let mut draft = Network::draft_of(&board("╶─┐/┌─┘/└─╴"));
    assert!(press(&mut draft, "cut", "A1 C3 B3").starts_with("Pipe cut between C3 and B3."));
    assert!(press(&mut draft, "wall", "B1 A1").contains("built between B1 and A1, and their pipe"));
    assert!(press(&mut draft, "elbow", "C3 C3").starts_with("C3: elbow, east and south."));
    press(&mut draft, "server", "A3");
    assert_drawn(&draft, "·╶┐/┌─┘/└╴┌\nserver: A3\nwalls: A1 east");
    assert!(press(&mut draft, "join", "A1 B1").contains("their wall removed"));
    assert!(!draft.network().unwrap().has_walls());
}

#[test]
fn a_new_size_or_mode_keeps_what_still_fits() {
    let mut draft = blank("4x3", "torus");
    press(&mut draft, "join", "B1 A1 D1 C1 C2");
    press(&mut draft, "wall", "A1 A3");
    assert_drawn(&draft, "torus ─╴┌─/··╵·/····\nwalls: A3 south");
    assert_eq!(reshape(&mut draft, "3x2", "classic").unwrap(), "The board is 3×2 classic.");
    assert_drawn(&draft, "classic ╶╴╷/··╵");
    assert!(reshape(&mut draft, "27", "classic").unwrap_err().contains("from 2 to 26"));
    assert!(reshape(&mut draft, "2", "torus").unwrap_err().contains("wraps"));
}

#[test]
fn filling_completes_a_network_round_what_was_drawn() {
    for mode in ["bounded", "torus"] {
        let mut draft = blank("6x5", mode);
        press(&mut draft, "join", "A1 B1 B2 B3");
        press(&mut draft, "wall", "C2 C3");
        press(&mut draft, "tee", "F5");
        assert!(send(&mut draft, &[("do", "fill")]).unwrap().ends_with("All 30 tiles powered."));
        assert!(draft.pipes(1).has(Side::West) && draft.pipes(1).has(Side::South));
    }
}

#[test]
fn a_copy_is_shown_solved_and_its_exports_read_back() {
    for mode in ["bounded", "torus", "classic"] {
        let order = PuzzleRequest {
            mode: Some(mode.into()),
            ..PuzzleRequest::new("7x5", crate::puzzle::Difficulty::Easy)
        };
        let puzzle = testing::generated::<Network>(&order, mode);
        let draft = Network::draft_of(&puzzle);
        assert_eq!(Network::finish(&draft).as_ref(), Ok(&puzzle));
        assert_eq!(Network::study(&puzzle).solution.unwrap(), draft.network().unwrap().tiles());
        let exports = Network::exports(&puzzle);
        assert_eq!(exports.len(), if mode == "classic" { 1 } else { 2 });
        for Export { text, .. } in exports {
            assert_eq!(input::read::<Network>(&text).as_ref(), Ok(&puzzle), "{text}");
        }
    }
}

#[test]
fn any_run_of_forms_on_any_stored_draft_is_borne() {
    let mut rng = Rng::from_text("forms");
    for stored in [
        "{}",
        r#"{"rows":2,"cols":2,"pipes":[255,1,2,3],"turns":[255],"chosen":99,"clues":[1,1]}"#,
        r#"{"rows":3,"cols":3,"wrap":true,"pipes":[0,0,0,0,0,0,0,0,0],"turns":[1,1,1,1,1,1,1,1,1,1]}"#,
        r#"{"rows":99999999999,"cols":99999999999}"#,
    ] {
        let mut draft: Draft = serde_json::from_str(stored).unwrap();
        for _ in 0..600 {
            let mut form = vec![
                ("tool", TOOLS[rng.below(3) * rng.below(4) + rng.below(6)].1),
                ("do", rng.pick(&["choose", "reshape", "scramble", "fill", "fill", "clear", "?"])),
                ("size", rng.pick(&["2", "3", "4x2", "0", "3x4", "é"])),
                ("mode", rng.pick(&MODES).0),
            ];
            if rng.chance(3, 4) {
                form.push(("cell", rng.pick(&["A1", "B1", "A2", "B2", "C1", "C3", "Z99", ""])));
            }
            let mut next = draft.clone();
            if edit::apply::<Network>(&mut next, &Fields::of(&form), &mut rng).is_ok() {
                assert!(next.network().is_ok(), "{form:?}");
                draft = next;
            }
            for export in Network::finish(&draft).iter().flat_map(Network::exports) {
                assert_eq!(Network::parse(&export.text), Network::finish(&draft));
            }
        }
    }
}
