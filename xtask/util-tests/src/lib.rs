//! Runs the examples of the guide to `util` as tests, with the crates that a new puzzle has.
#![cfg_attr(doctest, doc = include_str!("../../../docs/util.md"))]
