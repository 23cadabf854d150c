//! Deciding whether a run that is short of memory will still end in useful time.
//!
//! A full store drops results and works them out again. The repeated work may cost little, or turn
//! a run of milliseconds into one of years. So once dropping has begun, work is measured in
//! *trials* of a fixed size, and the generations that get done must pay for them. Work is counted
//! and not timed, so a job takes the same course each time.

/// A trial has at least this many drops. With a large store, a few drops are a normal part of a
/// long run.
const TRIAL_DROPS: u32 = 1000;
/// A trial also costs at least this much, about a second and a half, since a small store fills up
/// at once. Unit tests do not wait so long.
const TRIAL_COST: u64 = if cfg!(test) { 1 } else { 150_000_000_000 };
/// What a drop costs for each byte of the store, in the unit of [`super::LEAF_COST`].
const DROP_COST: u64 = 200;
/// A run is refused if at its pace the rest would take more trials than this: half an hour at least.
const MOST_TRIALS: u64 = 1000;
/// Progress pays for at most this many trials in advance, because a run can be quick for most of
/// its generations and then make no more progress.
const MOST_CREDIT: f64 = 2.0;

pub enum Decision {
    GoOn,
    /// A long leap shows no progress until it ends, so one of this length must show the pace.
    TryLeap(u64),
    GiveUp,
}

#[derive(Clone, Default)]
pub struct Thrashing {
    /// The drops and the cost of the current trial.
    drops: u32,
    cost: u64,
    /// The trials that progress has paid for, less those that have passed.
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
            let earned = MOST_TRIALS as f64 * generations as f64 / left as f64;
            self.credit = (self.credit + earned).min(MOST_CREDIT);
        }
    }

    /// Notes that work of some `cost` has filled a store of `bytes`, with generations `left`.
    pub fn dropped(&mut self, cost: u64, bytes: u64, left: u64) -> Decision {
        self.has_dropped = true;
        self.drops += 1;
        self.cost += cost + DROP_COST * bytes;
        if self.drops < TRIAL_DROPS || self.cost < TRIAL_COST {
            return Decision::GoOn;
        }
        self.drops = 0;
        self.cost = 0;
        if self.credit >= 1.0 {
            self.credit -= 1.0;
            self.has_tried_short_leap = false;
            Decision::GoOn
        } else if !self.has_tried_short_leap {
            self.has_tried_short_leap = true;
            Decision::TryLeap((left / MOST_TRIALS).next_power_of_two())
        } else {
            *self = Self::default();
            Decision::GiveUp
        }
    }
}
