//! Times util's calls beside loops written by hand: `cargo bench -p util [-- [SEED] [NAME]…]`.
//!
//! A number among the arguments is the seed of the inputs. Any other argument chooses the races
//! whose names contain it. The result is a Markdown table.
//!
//! The loops are those that a solver writes for speed. They trust the input, and check no number
//! for overflow.

mod collections;
mod grid;
mod map;
mod math;
mod numbers;
mod patterns;
mod races;
mod repeats;
mod search;
mod space;

use races::Races;

fn main() {
    let mut seed = 1;
    let mut filters = Vec::new();
    // Cargo passes `--bench` too.
    for argument in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        match argument.parse() {
            Ok(number) => seed = number,
            Err(_) => filters.push(argument),
        }
    }

    let mut races = Races::start(seed, filters);
    numbers::race(&mut races);
    patterns::race(&mut races);
    grid::race(&mut races);
    search::race(&mut races);
    space::race(&mut races);
    math::race(&mut races);
    collections::race(&mut races);
    repeats::race(&mut races);

    let Some(mean) = races.geometric_mean() else {
        eprintln!("error: no race has such a name");
        std::process::exit(2);
    };
    println!("| geometric mean | | | {mean:.2} |");
}
