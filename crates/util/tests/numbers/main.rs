//! Arithmetic, collections and cycles, and every call at the ends of its types.

#[path = "../common/mod.rs"]
mod common;

mod collections;
mod cycle;
mod extremes;
mod math;
