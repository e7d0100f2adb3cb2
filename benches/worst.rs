//! `cargo bench --features bench --bench worst -- [PUZZLES [GAME]]`: see docs/performance.md.

const PUZZLES_OF_EACH_GAME: usize = 1000;

fn main() {
    // Cargo adds `--bench`.
    let arguments: Vec<String> = std::env::args().skip(1).filter(|a| a != "--bench").collect();
    let count = arguments.first().map(|count| count.parse().expect("a number of puzzles"));
    let game = arguments.get(1).map(String::as_str);
    pawzles::benchmark::run(count.unwrap_or(PUZZLES_OF_EACH_GAME), game);
}
