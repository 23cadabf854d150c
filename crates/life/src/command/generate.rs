//! Random inputs, on which `compare` holds the engines to each other.

use puzzle::Rng;

/// A grid in the judge's format, with 1 to `size` cells a side.
pub fn generate(rng: &mut Rng, size: usize) -> String {
    let (width, height) = (side(rng, size), side(rng, size));
    let percent_live = rng.usize(20..81);
    let mut text = format!("{height} {width}\n");
    for _ in 0..height {
        for x in 0..width {
            text.push(if rng.usize(0..100) < percent_live { '1' } else { '0' });
            text.push(if x + 1 < width { ' ' } else { '\n' });
        }
    }
    text
}

/// The longer of two random sides. A fault seldom shows on a grid of one row or one column.
fn side(rng: &mut Rng, size: usize) -> usize {
    let end = size.max(1) + 1;
    rng.usize(1..end).max(rng.usize(1..end))
}

#[cfg(test)]
mod tests {
    use util::Grid;

    use super::*;
    use crate::PUZZLE;

    fn grid_of(input: &str) -> Grid<u8> {
        let (_, rows) = input.split_once('\n').unwrap();
        Grid::parse(&rows.replace(' ', ""), |value| Some(u8::from(value == '1'))).unwrap()
    }

    #[test]
    fn the_engines_agree_on_generated_grids_of_the_stated_size() {
        let mut rng = Rng::with_seed(1);
        for size in (1..40).chain([100, 300]) {
            let input = generate(&mut rng, size);
            let mut grid = grid_of(&input);
            assert!(grid.width().max(grid.height()) <= size, "{input}");
            crate::step(&mut grid);
            for engine in ["bits", "two-bit"] {
                let answers = PUZZLE.answers(&input, Some(engine), &[]).unwrap();
                assert_eq!(answers[0].replace(' ', ""), grid.to_string(), "{engine}: {input}");
            }
            // `quadtree` runs only on the endless plane.
            let on_plane = |engine| PUZZLE.answers(&input, Some(engine), &[("edge", "grow")]);
            assert_eq!(on_plane("quadtree").unwrap(), on_plane("bits").unwrap(), "{input}");
        }
    }

    #[test]
    fn many_grids_of_size_3_show_the_mistake_of_overwriting_old_cells() {
        let mut rng = Rng::with_seed(2);
        let mut caught = 0;
        for _ in 0..100 {
            let mut right = grid_of(&generate(&mut rng, 3));
            let mut wrong = right.clone();
            crate::step(&mut right);
            for at in wrong.points() {
                let live: u8 = at.neighbours8().iter().filter_map(|&near| wrong.get(near)).sum();
                wrong[at] = u8::from(live == 3 || (live == 2 && wrong[at] == 1));
            }
            caught += usize::from(wrong != right);
        }
        assert!(caught >= 25, "{caught}");
    }
}
