//! Every puzzle that the runner knows. `cargo xtask new` adds to this list.

pub const PUZZLES: &[&puzzle::Puzzle] = &[
    #[cfg(feature = "day17")]
    &day17::PUZZLE,
    #[cfg(feature = "life")]
    &life::PUZZLE,
];
