//! Telling a run that is short of memory from one that would never end for lack of it.
//!
//! A full store drops results and works them out again. That may cost little, or turn a run of
//! milliseconds into one of years. So once dropping has begun, work is measured in *spells*, and the
//! generations that get done must pay for them. Work is counted and not timed, so a job takes the
//! same course each time.

/// A spell has at least so many drops. With a large store a few are a normal part of a long run.
const SPELL_DROPS: u32 = 1000;
/// It also costs at least this, about a second and a half, since a small store is full in no time.
const SPELL_COST: u64 = 150_000_000_000;
/// What a drop costs for each byte of the store, in the unit of [`super::LEAF_COST`].
const DROP_COST: u64 = 200;
/// A run is refused if at its pace the rest would take more spells than this: half an hour at least.
const MOST_SPELLS: u64 = 1000;

pub enum Verdict {
    GoOn,
    /// A long leap shows no progress until it ends, so one of this length must show the pace.
    TryLeap(u64),
    GiveUp,
}

#[derive(Clone, Default)]
pub struct Thrashing {
    /// The spell so far.
    drops: u32,
    cost: u64,
    /// The spells that progress has paid for, less those that have passed.
    credit: f64,
    has_dropped: bool,
    has_tried_short_leap: bool,
}

impl Thrashing {
    /// Notes a leap of `generations` out of those that were `left`, and its `cost`.
    pub fn leapt(&mut self, generations: u64, left: u64, cost: u64) {
        if generations == left {
            *self = Self::default();
        } else if self.has_dropped {
            self.cost += cost;
            self.credit += MOST_SPELLS as f64 * generations as f64 / left as f64;
        }
    }

    /// Notes that work of some `cost` has filled a store of `bytes`, with generations `left`.
    pub fn dropped(&mut self, cost: u64, bytes: u64, left: u64) -> Verdict {
        self.has_dropped = true;
        (self.drops, self.cost) = (self.drops + 1, self.cost + cost + DROP_COST * bytes);
        if self.drops < SPELL_DROPS || self.cost < SPELL_COST {
            return Verdict::GoOn;
        }
        (self.drops, self.cost) = (0, 0);
        if self.credit >= 1.0 {
            (self.credit, self.has_tried_short_leap) = (self.credit - 1.0, false);
            Verdict::GoOn
        } else if !self.has_tried_short_leap {
            self.has_tried_short_leap = true;
            Verdict::TryLeap((left / MOST_SPELLS).next_power_of_two())
        } else {
            *self = Self::default();
            Verdict::GiveUp
        }
    }
}
