//! Code that puzzles share. A puzzle gets it with `cargo add -p ID {id}`.
