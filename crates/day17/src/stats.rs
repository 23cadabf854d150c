//! `--stats`: for each cycle, the active cubes, their bounding box, and how full it is.

use std::fmt;

use num_bigint::BigUint;

use crate::space::Space;

pub struct Stats {
    dims: usize,
    rows: Vec<[String; 4]>,
}

impl Stats {
    pub fn new(dims: usize) -> Self {
        let headings =
            ["cycle", "active", &format!("bounding box in {dims}D"), "density"].map(str::to_owned);
        Self { dims, rows: vec![headings] }
    }

    /// Adds the row of the next cycle.
    pub fn record(&mut self, space: &dyn Space) {
        let (cycle, active) = (self.rows.len() - 1, space.count());
        let (mut ranges, mut density) = ("none".to_owned(), "-".to_owned());
        if let Some(bounds) = space.bounds() {
            let (min, max, reach, size) = (bounds.min, bounds.max, bounds.reach, bounds.size());
            ranges = format!("x {}..{}, y {}..{}", min.x, max.x, min.y, max.y);
            if let Some(axes) =
                [None, Some("z"), Some("z and w"), Some("others")][(self.dims - 2).min(3)]
            {
                ranges += &format!(", {axes} {}..{reach}", -reach);
            }
            let log_volume = ((size.x * size.y) as f64).log10()
                + (self.dims - 2) as f64 * ((2 * reach + 1) as f64).log10();
            density = percentage(log10(&active) - log_volume);
        }
        self.rows.push([cycle.to_string(), active.to_string(), ranges, density]);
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
        // Numbers of thousands of digits are past lining up.
        let width = |column: usize| {
            self.rows.iter().map(|row| row[column].len().min(60)).max().unwrap_or(0)
        };
        let [a, b, c, d] = [0, 1, 2, 3].map(width);
        for [cycle, active, ranges, density] in &self.rows {
            writeln!(f, "{cycle:>a$}  {active:>b$}  {ranges:c$}  {density:>d$}")?;
        }
        Ok(())
    }
}
