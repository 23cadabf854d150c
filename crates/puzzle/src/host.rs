//! The runner's side of this crate: a [`Job`] goes in and a [`Report`] comes out.
//!
//! A user's puzzle has no use for this module, and it may change between releases.

pub use crate::frame::{hand_over, wants_frames};
pub use crate::job::{Host, Input, Job, Silent};
pub use crate::memory::Shortage;
pub use crate::option::Spec;
pub use crate::parts::Parts;
pub use crate::report::{Cause, Failure, Finding, Outcome, Report};
pub use crate::stack::with_stack;
