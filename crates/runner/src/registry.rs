//! Every puzzle that the runner knows. `cargo xtask register` writes this file.

#[rustfmt::skip]
pub const PUZZLES: &[&puzzle::Puzzle] = &[
    #[cfg(feature = "day17")]
    &day17::PUZZLE.registered("day17", Some((2020, 17))),
    #[cfg(feature = "life")]
    &life::PUZZLE.registered("life", None),
];
