//! Grids, searches, points and shapes.

#[path = "../common/mod.rs"]
mod common;

mod grid;
mod search;
mod shape;
mod space;
mod view;
