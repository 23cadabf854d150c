//! Passes findings on in the order of their parts.
//!
//! They may be found in another order: a part 2 with an input of its own is solved after parts 1
//! and 3, and an engine may call its parts as it likes.

use std::collections::{BTreeMap, VecDeque};

use anyhow::Result;
use puzzle::host::{Finding, Parts};

use super::wire::{Event, Watcher};

pub struct PartOrder<'a> {
    watcher: Watcher<'a>,
    /// The parts whose findings have not been passed on.
    due: VecDeque<usize>,
    /// The findings that wait for an earlier part.
    held: BTreeMap<usize, Finding>,
}

impl<'a> PartOrder<'a> {
    pub fn new(parts: &Parts, watcher: Watcher<'a>) -> Self {
        Self { watcher, due: parts.asked().into(), held: BTreeMap::new() }
    }

    /// Gives the watcher an event, or holds it back if it is a finding that has come too early.
    pub fn pass_on(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Found(finding) if self.due.contains(&finding.part) => {
                self.held.insert(finding.part, finding);
                self.pass_on_what_is_due()
            }
            event => (self.watcher)(event),
        }
    }

    fn pass_on_what_is_due(&mut self) -> Result<()> {
        while let Some(part) = self.due.front()
            && let Some(finding) = self.held.remove(part)
        {
            self.due.pop_front();
            (self.watcher)(Event::Found(finding))?;
        }
        Ok(())
    }

    /// Passes on the findings that have waited for a part that never came.
    pub fn finish(self) {
        for finding in self.held.into_values() {
            let _ = (self.watcher)(Event::Found(finding));
        }
    }
}
