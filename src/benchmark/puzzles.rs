//! Random legal puzzles at each game's limits, as JSON. Each game has several families, since
//! solvers are slowest on boards that are neither plainly impossible nor wide open.

use serde_json::{Value, json};

use crate::puzzle::Rng;
use crate::puzzle::generation::PuzzleRequest;

/// How to make one game's hardest input. Cats has two: for one cat in a row, and for several.
pub struct Extremes {
    pub slug: &'static str,
    pub random_puzzle: fn(&mut Rng) -> Value,
    /// The largest `--size` that the generator makes.
    largest_size: &'static str,
    /// Each is repeated to fill a typed line.
    pub phrases: &'static [&'static str],
}

impl Extremes {
    pub fn largest_generated(&self) -> PuzzleRequest {
        PuzzleRequest { size: Some(self.largest_size.to_owned()), ..PuzzleRequest::default() }
    }
}

pub const GAMES: &[Extremes] = &[
    Extremes {
        slug: "cats",
        random_puzzle: cats,
        largest_size: "14",
        phrases: &["a1-t20,", "x a1-t20 ", "a1,", "x red,", "z"],
    },
    Extremes {
        slug: "cats",
        random_puzzle: several_cats,
        largest_size: "14",
        phrases: &["a1-n14,", "a1,", "x red,"],
    },
    Extremes {
        slug: "network",
        random_puzzle: network,
        largest_size: "26",
        phrases: &["turn all,", "all ", "x all,", "a1-z26 ", "a1,", "ne", "z"],
    },
    Extremes {
        slug: "logic",
        random_puzzle: logic,
        largest_size: "6x6",
        phrases: &["b1a1,", "b1 a1,", "b1 a1 ", "b1 = a1 ", "= ", "σ ", "tick 1-120,", "z", "σ𐐨"],
    },
    Extremes {
        slug: "dogbunny",
        random_puzzle: dogbunny,
        largest_size: "10",
        phrases: &["d a,d b,", "a b ", "d a b a b,", "σ ", "z"],
    },
];

/// A label of the most characters, which are slow to change case and long in bytes.
fn long_label(prefix: &str, length: usize, rng: &mut Rng) -> String {
    let filler = rng.pick(&[" Σ", "𐐀", "&\""]);
    prefix.chars().chain(filler.chars().cycle()).take(length).collect::<String>().trim().to_owned()
}

fn neighbours(cell: usize, side: usize, wrap: bool) -> impl Iterator<Item = (usize, usize)> {
    let (row, col) = (cell / side, cell % side);
    let steps = [(side - 1, 0, row == 0), (0, 1, col == side - 1), (1, 0, row == side - 1)];
    let steps = steps.into_iter().chain([(0, side - 1, col == 0)]).enumerate();
    steps.filter(move |(_, (.., at_edge))| wrap || !at_edge).map(
        move |(direction, (down, across, _))| {
            (direction, (row + down) % side * side + (col + across) % side)
        },
    )
}

/// Cats that obey the rules of lines and of touching. Each row has the same gaps, from its own start.
fn seated_cats(side: usize, quota: usize, rng: &mut Rng) -> Vec<usize> {
    let columns = |start: usize| (0..quota).map(move |nth| (start + nth * side / quota) % side);
    let mut starts: Vec<usize> = Vec::new();
    while starts.len() < side {
        let is_apart =
            |start, above| columns(start).all(|a| columns(above).all(|b| a.abs_diff(b) > 1));
        let fits = |start: &usize| {
            !starts.contains(start) && starts.last().is_none_or(|&above| is_apart(*start, above))
        };
        match &(0..side).filter(fits).collect::<Vec<_>>()[..] {
            [] => starts.clear(),
            fitting => starts.push(rng.pick(fitting)),
        }
    }
    let cats = (0..side).flat_map(|row| columns(starts[row]).map(move |col| row * side + col));
    let mut cats: Vec<usize> = cats.collect();
    // To and fro along bands of rows, so that cats that follow each other are near.
    cats.sort_by_key(|cat| match cat / side / 4 {
        band if band % 2 == 0 => (band, cat % side),
        band => (band, side - cat % side),
    });
    cats
}

fn cats(rng: &mut Rng) -> Value {
    const SIDE: usize = 20;
    let mut seeds = some_cells(SIDE, rng);
    if rng.chance(1, 2) {
        // Regions grown from the cats of a solution, so that there is one.
        let mut columns: Vec<usize> = (0..SIDE).collect();
        while columns.windows(2).any(|pair| pair[0].abs_diff(pair[1]) == 1) {
            rng.shuffle(&mut columns);
        }
        seeds = (0..SIDE).map(|row| row * SIDE + columns[row]).collect();
    }
    json!({ "rows": grown_regions(SIDE, &seeds, rng) })
}

fn several_cats(rng: &mut Rng) -> Value {
    // A smaller board has fewer solutions, and so may take longer.
    let (side, quota) = rng.pick(&[(14, 2), (20, 2), (15, 3), (18, 3), (20, 3)]);
    let seeds =
        if rng.chance(1, 2) { seated_cats(side, quota, rng) } else { some_cells(side, rng) };
    json!({ "rows": grown_regions(side, &seeds, rng), "stars": quota })
}

/// As many cells as the board has rows.
fn some_cells(side: usize, rng: &mut Rng) -> Vec<usize> {
    let mut cells: Vec<usize> = (0..side * side).collect();
    rng.shuffle(&mut cells);
    cells[..side].to_vec()
}

/// The rows of a board whose regions each grow from an equal share of `seeds`.
fn grown_regions(side: usize, seeds: &[usize], rng: &mut Rng) -> Vec<String> {
    let (is_scattered, skew) = (rng.chance(1, 5), rng.pick(&[0, 0, 1, 3]));
    let weights: Vec<usize> = (0..side).map(|_| (1 + rng.below(6)).pow(skew)).collect();
    let heaviest = weights.iter().copied().max().unwrap_or(1);
    let mut regions = vec![None; side * side];
    for (nth, &seed) in seeds.iter().enumerate() {
        regions[seed] = Some(nth * side / seeds.len());
    }
    while regions.contains(&None) {
        let cell = rng.below(side * side);
        let around: Vec<usize> = neighbours(cell, side, false).map(|(_, next)| next).collect();
        let source = rng.pick(if is_scattered { seeds } else { &around });
        if let (None, Some(region)) = (regions[cell], regions[source]) {
            regions[cell] = rng.chance(weights[region], heaviest).then_some(region);
        }
    }
    let letters: Vec<char> =
        regions.iter().flatten().map(|&n| char::from(b'A' + n as u8)).collect();
    letters.chunks(side).map(String::from_iter).collect()
}

const NETWORK_SIDE: usize = 26;

/// Adds or removes the pipe from a tile to its neighbour in a direction.
fn set_pipe(tiles: &mut [u8], tile: usize, (direction, other): (usize, usize), is_pipe: bool) {
    for (tile, bit) in [(tile, 1 << direction), (other, 1 << ((direction + 2) % 4))] {
        tiles[tile] = if is_pipe { tiles[tile] | bit } else { tiles[tile] & !bit };
    }
}

fn random_edge(wrap: bool, rng: &mut Rng) -> (usize, (usize, usize)) {
    let tile = rng.below(NETWORK_SIDE * NETWORK_SIDE);
    (tile, rng.pick(&neighbours(tile, NETWORK_SIDE, wrap).collect::<Vec<_>>()))
}

fn random_tree(wrap: bool, rng: &mut Rng) -> Vec<u8> {
    // Growing from the newest tile makes corridors, and from any tile makes bushes.
    let newest_in_ten = rng.below(11);
    let (mut tiles, mut growing) = (vec![0; NETWORK_SIDE * NETWORK_SIDE], vec![0]);
    while !growing.is_empty() {
        let is_newest = rng.chance(newest_in_ten, 10);
        let at = if is_newest { growing.len() - 1 } else { rng.below(growing.len()) };
        let around = neighbours(growing[at], NETWORK_SIDE, wrap);
        let bare: Vec<_> = around.filter(|&(_, other)| tiles[other] == 0).collect();
        if bare.is_empty() {
            growing.remove(at);
        } else {
            let next = rng.pick(&bare);
            set_pipe(&mut tiles, growing[at], next, true);
            growing.push(next.1);
        }
    }
    tiles
}

/// Nearly all elbows and straights, or nearly all tees, which give deduction no place to start.
fn random_mesh(wrap: bool, rng: &mut Rng) -> Vec<u8> {
    let (mut tiles, most) = (vec![0_u8; NETWORK_SIDE * NETWORK_SIDE], rng.pick(&[2, 3]));
    for _ in 0..rng.pick(&[5_000, 50_000, 200_000]) {
        let (tile, edge) = random_edge(wrap, rng);
        if tiles[tile].count_ones() < most && tiles[tile] >> edge.0 & 1 == 0 {
            let other = edge.1;
            if tiles[other].count_ones() == most {
                let around = neighbours(other, NETWORK_SIDE, wrap);
                let pipes: Vec<_> =
                    around.filter(|(side, _)| tiles[other] >> side & 1 == 1).collect();
                set_pipe(&mut tiles, other, rng.pick(&pipes), false);
            }
            set_pipe(&mut tiles, tile, edge, true);
        }
    }
    tiles
}

fn network(rng: &mut Rng) -> Value {
    let (wrap, is_mesh) = (rng.chance(3, 4), rng.chance(1, 3));
    let loops = is_mesh || rng.chance(1, 3);
    let mut tiles = if is_mesh { random_mesh(wrap, rng) } else { random_tree(wrap, rng) };
    for _ in 0..if loops { rng.pick(&[2, 20, 60, 200]) } else { 0 } {
        let (tile, edge) = random_edge(wrap, rng);
        set_pipe(&mut tiles, tile, edge, true);
    }
    if rng.chance(1, 8) {
        let area = tiles.len();
        tiles.swap(rng.below(area), rng.below(area));
    }
    for pipes in &mut tiles {
        let turned = *pipes << rng.below(4);
        *pipes = (turned | turned >> 4) & 15;
    }
    json!({ "rows": NETWORK_SIDE, "cols": NETWORK_SIDE, "wrap": wrap, "loops": loops, "tiles": tiles })
}

fn logic(rng: &mut Rng) -> Value {
    const SIDE: usize = 7;
    const KINDS: [&str; 8] =
        ["all_different", "either", "pairs", "before", "offset", "distance", "between", "same"];
    let mut label = |prefix: String| long_label(&prefix, 60, rng);
    let names: Vec<String> = (0..SIDE).map(|category| label(format!("Σ c{category}"))).collect();
    // Half the time every category has the same labels, so that each name needs its category too.
    let mut labels: Vec<Vec<String>> = (0..SIDE)
        .map(|category| (0..SIDE).map(|index| label(format!("Σ i{category}{index}"))).collect())
        .collect();
    if rng.chance(1, 2) {
        labels = vec![labels[0].clone(); SIDE];
    }
    // For each category, the index of the item of each rank in the hidden solution.
    let mut ranked: Vec<Vec<usize>> = vec![(0..SIDE).collect(); SIDE];
    ranked[1..].iter_mut().for_each(|order| rng.shuffle(order));
    let kinds: Vec<&str> = (0..1 + rng.below(4)).map(|_| rng.pick(&KINDS)).collect();
    let (count, is_true) = (rng.pick(&[0, 10, 30, 45, 60, 90, 120, 120]), rng.chance(5, 6));
    let mut clue = || {
        let mut ranks: Vec<usize> = (0..SIDE).collect();
        rng.shuffle(&mut ranks);
        let (kind, [a, b, c]) = (rng.pick(&kinds), [ranks[0], ranks[1], ranks[2]]);
        let mut ranks = match kind {
            // The longest clue that is legal, though it can never hold.
            "all_different" if !is_true => (0..12).map(|at| ranks[at % SIDE]).collect(),
            "all_different" => ranks[..rng.pick(&[3, SIDE, SIDE])].to_vec(),
            "either" => vec![a, a, b],
            "pairs" => vec![a, b, a, b],
            "between" => vec![a, b, c],
            "same" => vec![a, a],
            _ => vec![a, b],
        };
        if ["before", "offset", "between"].contains(&kind) {
            ranks.sort_unstable();
        }
        let mut categories: Vec<usize> = (0..SIDE).collect();
        rng.shuffle(&mut categories);
        // Items of one rank must come from different categories.
        categories.extend_from_within(1..);
        let item = |(&rank, category): (&usize, usize)| {
            let index = if is_true || kind == "all_different" || rng.chance(49, 50) {
                ranked[category][rank]
            } else {
                rank
            };
            format!("{}:{}", names[category], labels[category][index])
        };
        let items: Vec<String> = ranks.iter().zip(categories).map(item).collect();
        json!({ "type": kind, "items": items, "n": a.abs_diff(b) })
    };
    let clues: Vec<Value> = (0..count).map(|_| clue()).collect();
    let categories =
        names.iter().zip(&labels).map(|(n, items)| json!({ "name": n, "items": items }));
    json!({ "categories": categories.collect::<Vec<_>>(), "clues": clues })
}

fn dogbunny(rng: &mut Rng) -> Value {
    const PLACES: usize = 12;
    // Two names are short, and are joined by a plain path, so that a typed line holds many moves.
    let mut names = vec!["a".to_owned(), "b".to_owned()];
    names.extend((2..PLACES).map(|place| long_label(&format!("Σ p{place}"), 40, rng)));
    let (count, most_conditions) = (rng.pick(&[14, 20, 30, 60, 132]), rng.pick(&[1, 2, 4, 24]));
    let mut edges = vec![json!({ "a": "a", "b": "b" })];
    while edges.len() < count {
        let from = rng.below(PLACES);
        let to = (from + 1 + rng.below(PLACES - 1)) % PLACES;
        let mut places = |most: usize| -> Vec<&str> {
            (0..rng.below(most + 1)).map(|_| names[rng.below(PLACES)].as_str()).collect()
        };
        let (somebody, nobody) = (places(most_conditions / 2), places(most_conditions));
        edges.push(json!({
            "a": names[from], "b": names[to], "two_way": rng.chance(2, 3),
            "somebody_at": somebody, "nobody_at": nobody,
        }));
    }
    let mut any = || names[rng.below(PLACES)].as_str();
    json!({
        "nodes": names, "edges": edges,
        "start": { "dog": ["a", any()], "bunnies": [any(), any()] },
        "goal": { "dog": [any(), any()], "bunnies": [any(), any()] },
    })
}
