//! Every puzzle that the runner knows. `cargo xtask register` writes this file.

#[rustfmt::skip]
pub const PUZZLES: &[puzzle::Puzzle] = &[
    #[cfg(feature = "day17")]
    cli::register(day17::PUZZLE, "day17", Some((2020, 17))),
    #[cfg(feature = "life")]
    cli::register(life::PUZZLE, "life", None),
];
