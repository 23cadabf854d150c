//! `--stats`: for each cycle, the active cubes, their bounding box, and how full it is.

use std::fmt;

use num_bigint::BigUint;
use puzzle::{MemoryLimit, Result};
use util::{Bounds, Point3};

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
        let headings = [
            "cycle".to_owned(),
            "active".to_owned(),
            format!("bounding box in {dims}D"),
            "density".to_owned(),
        ];
        Self { dims, rows: vec![headings], bytes: 0 }
    }

    /// Adds the row of the next cycle.
    #[inline(never)]
    pub fn record(&mut self, space: &Space, memory: MemoryLimit) -> Result<()> {
        let active = space.count();
        let (ranges, density) = match space.bounds() {
            Some(bounds) => (self.ranges(bounds), self.density(&active, bounds)),
            None => ("none".to_owned(), "-".to_owned()),
        };
        let row = [space.cycle().to_string(), active.to_string(), ranges, density];
        self.bytes += size_of_val(&row) + row.iter().map(String::len).sum::<usize>();
        self.rows.push(row);
        memory.admit(self.bytes as u64 + space.memory_used(), "--stats so far")
    }

    /// The range of a bounding box along each axis.
    fn ranges(&self, Bounds { min, max }: Bounds<Point3>) -> String {
        let flat = format!("x {}..{}, y {}..{}", min.x, max.x, min.y, max.y);
        let axes = match self.dims {
            2 => return flat,
            3 => "z",
            4 => "z and w",
            _ => "others",
        };
        format!("{flat}, {axes} {}..{}", -max.z, max.z)
    }

    /// The share of a bounding box that so many `active` cubes fill.
    fn density(&self, active: &BigUint, bounds: Bounds<Point3>) -> String {
        let size = bounds.size();
        let log_area = ((size.x * size.y) as f64).log10();
        let log_volume = log_area + (self.dims - 2) as f64 * (size.z as f64).log10();
        percentage(log10(active) - log_volume)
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
        let mut widths = [0; 4];
        for row in &self.rows {
            for column in 0..widths.len() {
                widths[column] = widths[column].max(row[column].len().min(WIDEST_COLUMN));
            }
        }
        let [a, b, c, d] = widths;
        for [cycle, active, ranges, density] in &self.rows {
            writeln!(f, "{cycle:>a$}  {active:>b$}  {ranges:c$}  {density:>d$}")?;
        }
        Ok(())
    }
}
