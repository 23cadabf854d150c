//! `--stats`: for each cycle, the active cubes, their bounding box, and how full it is.

use std::fmt;

use num_bigint::BigUint;
use puzzle::{MemoryLimit, Result};

use crate::Space;

/// Numbers of thousands of digits are past lining up, so no column is padded beyond this.
const WIDEST_COLUMN: usize = 60;

pub struct Stats {
    dims: usize,
    rows: Vec<[String; 4]>,
    /// The memory that the rows take.
    bytes: usize,
}

impl Stats {
    pub fn new(dims: usize) -> Self {
        let headings =
            ["cycle", "active", &format!("bounding box in {dims}D"), "density"].map(str::to_owned);
        Self { dims, rows: vec![headings], bytes: 0 }
    }

    /// Adds the row of the next cycle.
    pub fn record(&mut self, space: &Space, memory: MemoryLimit) -> Result<()> {
        let (cycle, active) = (space.cycle(), space.count());
        let (mut ranges, mut density) = ("none".to_owned(), "-".to_owned());
        if let Some(bounds) = space.bounds() {
            let (min, max, reach, size) = (bounds.min, bounds.max, bounds.max.z, bounds.size());
            ranges = format!("x {}..{}, y {}..{}", min.x, max.x, min.y, max.y);
            if let Some(axes) =
                [None, Some("z"), Some("z and w"), Some("others")][(self.dims - 2).min(3)]
            {
                ranges += &format!(", {axes} {}..{reach}", -reach);
            }
            let log_volume = ((size.x * size.y) as f64).log10()
                + (self.dims - 2) as f64 * (size.z as f64).log10();
            density = percentage(log10(&active) - log_volume);
        }
        let row = [cycle.to_string(), active.to_string(), ranges, density];
        self.bytes += size_of_val(&row) + row.iter().map(String::len).sum::<usize>();
        self.rows.push(row);
        memory.admit(self.bytes as u64 + space.memory_used(), "--stats so far")
    }
}

/// Counts and volumes in many dimensions are far beyond a float, but their logarithms are not.
fn log10(number: &BigUint) -> f64 {
    let dropped = number.bits().saturating_sub(64);
    let leading = (number >> dropped).iter_u64_digits().next().unwrap_or(0);
    (leading as f64).log10() + dropped as f64 * 2f64.log10()
}

fn percentage(log_share: f64) -> String {
    let log = log_share + 2.0;
    if log >= -1.0 {
        format!("{:.2}%", 10f64.powf(log))
    } else {
        format!("{:.2}e{}%", 10f64.powf(log - log.floor()), log.floor())
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| {
            self.rows.iter().map(|row| row[column].len().min(WIDEST_COLUMN)).max().unwrap_or(0)
        };
        let [a, b, c, d] = [0, 1, 2, 3].map(width);
        for [cycle, active, ranges, density] in &self.rows {
            writeln!(f, "{cycle:>a$}  {active:>b$}  {ranges:c$}  {density:>d$}")?;
        }
        Ok(())
    }
}
