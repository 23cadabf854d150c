//! Life with one more engine, which has the mistake that every beginner makes.

use puzzle::{Puzzle, Result, Run};

pub const PUZZLE: Puzzle = life::PUZZLE.with_engine("classic", solve);

fn solve(run: &Run) -> Result<()> {
    let read_row = |line| Ok(util::parse::unsigned::<u8>(line)?);
    let mut rows: Vec<Vec<u8>> = run.parse(|text| text.lines().skip(1).map(read_row).collect())?;
    run.answer(|| {
        step(&mut rows);
        let row_as_text = |row: &Vec<u8>| Vec::from_iter(row.iter().map(u8::to_string)).join(" ");
        Ok(Vec::from_iter(rows.iter().map(row_as_text)).join("\n"))
    });
    Ok(())
}

/// Writes each new cell straight into the grid, where its later neighbours take it for the old one.
fn step(rows: &mut [Vec<u8>]) {
    let around = |place: usize, length: usize| place.saturating_sub(1)..length.min(place + 2);
    for y in 0..rows.len() {
        for x in 0..rows[y].len() {
            let mut live_in_block = 0;
            for row in &rows[around(y, rows.len())] {
                live_in_block += row[around(x, row.len())].iter().sum::<u8>();
            }
            let neighbours = live_in_block - rows[y][x];
            rows[y][x] = u8::from(neighbours == 3 || (neighbours == 2 && rows[y][x] == 1));
        }
    }
}
