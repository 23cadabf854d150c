//! The job that this thread is solving, for plain functions that have no [`Run`](crate::Run).

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::{AnyOpt, Context, Result, ensure};

pub(crate) struct Current {
    pub declared: &'static [&'static AnyOpt],
    pub options: BTreeMap<String, String>,
}

thread_local! {
    static CURRENT: RefCell<Option<Current>> = const { RefCell::new(None) };
}

impl Current {
    /// Makes this the thread's job during `work`, which must not panic.
    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        // One puzzle may solve another through `Puzzle::answers`.
        let outer = CURRENT.replace(Some(self));
        let result = work();
        CURRENT.set(outer);
        result
    }

    /// The text that was given for an option.
    pub fn option(name: &str) -> Result<Option<String>> {
        CURRENT.with_borrow(|current| {
            let current = current.as_ref().with_context(|| {
                format!(
                    "the option {name:?} is known only on the thread that solves; \
                     in a test, use `PUZZLE.answers`"
                )
            })?;
            let declared = current.declared.iter().any(|option| option.spec.name == name);
            ensure!(declared, "the option {name:?} is missing from `Puzzle::with_options`");
            Ok(current.options.get(name).cloned())
        })
    }
}
