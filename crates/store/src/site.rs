//! What the Advent of Code site sends in place of an input. The client never stores these, and the
//! runner never solves them.

pub const LOGGED_OUT: &str = "Please log in to get your puzzle input";
pub const STILL_LOCKED: &str = "Please don't repeatedly request this endpoint";
