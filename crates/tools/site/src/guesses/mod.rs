//! The examples that were guessed from a page, as the user sees them.

pub mod listing;
pub mod promote;
