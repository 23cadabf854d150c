//! Grids against nested `Vec`s.

use itertools::Itertools;
use util::{Bounds, Grid, Point};

use crate::common::{cases, random_grid, random_point, sorted};

#[test]
fn turns_and_flips() {
    cases(|rng| {
        let grid = random_grid(rng, 200);
        let rows = grid.clone().into_rows();
        let column = |x: usize| rows.iter().map(|row| row[x]).collect_vec();
        let columns = (0..grid.width()).map(column).collect_vec();
        let upside_down = |rows: &[Vec<u8>]| rows.iter().rev().cloned().collect_vec();
        let backwards = |row: &Vec<u8>| row.iter().rev().copied().collect_vec();
        let mirrored = |rows: &[Vec<u8>]| rows.iter().map(backwards).collect_vec();

        assert_eq!(grid.columns().map(|c| c.copied().collect_vec()).collect_vec(), columns);
        assert_eq!(grid.transpose().into_rows(), columns);
        assert_eq!(grid.rotate_right().into_rows(), mirrored(&columns));
        assert_eq!(grid.rotate_left().into_rows(), upside_down(&columns));
        assert_eq!(grid.flip_horizontal().into_rows(), mirrored(&rows));
        assert_eq!(grid.flip_vertical().into_rows(), upside_down(&rows));

        let flips =
            |r: &[Vec<u8>]| [r.to_vec(), mirrored(r), upside_down(r), mirrored(&upside_down(r))];
        let all = sorted([flips(&rows), flips(&columns)].concat());
        assert_eq!(sorted(grid.orientations().map(Grid::into_rows)), all);
    });
}

#[test]
fn rows_and_flat_cells() {
    cases(|rng| {
        let grid = Grid::from_fn(rng.usize(1..6), rng.usize(2..6), |_| rng.u8(..3));
        let mut rows = grid.clone().into_rows();
        assert_eq!(Grid::from_rows(rows.clone()).unwrap(), grid);
        assert_eq!(Grid::from_vec(grid.width(), rows.concat()).unwrap(), grid);
        assert_eq!(grid.clone().into_vec(), rows.concat());
        assert_eq!(grid.count(&1), grid.find_all(&1).count());

        let y = rng.usize(..rows.len());
        assert_eq!(grid.row(y), rows[y]);
        assert_eq!(grid.clone().row_mut(y), rows[y]);
        rows[y].resize(if rng.bool() { grid.width() + 1 } else { grid.width() - 1 }, 0);
        let error = Grid::from_rows(rows).unwrap_err().to_string();
        assert!(error.starts_with(&format!("row {}: ", y.max(1) + 1)), "{error}");
    });
    assert!(Grid::from_vec(0, vec![1]).is_err());
    assert_eq!(Grid::<u8>::from_rows(Vec::<Vec<u8>>::new()).unwrap(), Grid::new(0, 0, 0));
}

#[test]
fn cropping_and_padding() {
    cases(|rng| {
        let grid = random_grid(rng, 200);
        let bounds = Bounds::between(random_point(rng), random_point(rng));
        let kept = grid.iter().filter(|&(at, _)| bounds.contains(at)).map(|(_, &cell)| cell);
        assert_eq!(grid.crop(bounds).into_vec(), kept.collect_vec());

        let margin = rng.usize(..3);
        let padded = grid.pad(margin, 255);
        assert_eq!(padded.crop(padded.bounds().grow(-(margin as i64))).cells(), grid.cells());
        assert_eq!(padded.count(&255), padded.cells().len() - grid.cells().len());
    });
}

#[test]
fn edges() {
    cases(|rng| {
        let grid = random_grid(rng, 200);
        let (rows, columns) = (grid.clone().into_rows(), grid.transpose().into_rows());
        let ends = [rows.first(), columns.last(), rows.last(), columns.first()];
        assert_eq!(grid.edges(), ends.map(|line| line.cloned().unwrap_or_default()));
    });
}

#[test]
fn patterns() {
    cases(|rng| {
        // In the pattern, 2 stands for any cell.
        let grid = random_grid(rng, 2);
        let pattern = Grid::from_fn(rng.usize(1..4), rng.usize(1..4), |_| rng.u8(..3));
        let fits = |&cell: &u8, &wanted: &u8| wanted == 2 || cell == wanted;
        let lies_at = |&min: &Point| {
            let under = grid.crop(Bounds { min, max: min + pattern.bounds().max });
            under.bounds() == pattern.bounds()
                && under.cells().iter().zip(pattern.cells()).all(|(a, b)| fits(a, b))
        };
        let expected = grid.points().filter(lies_at).collect_vec();
        assert_eq!(grid.find_pattern(&pattern, fits).collect_vec(), expected);
    });
}

#[test]
fn rays() {
    cases(|rng| {
        let (grid, start) = (random_grid(rng, 2), random_point(rng));
        let step = Point::new(rng.i64(-2..3), rng.i64(-2..3));
        let all = (0..20).map(|count| start + step * count).dedup();
        let inside = all.take_while(|&at| grid.contains(at)).collect_vec();
        assert_eq!(grid.ray(start, step).collect_vec(), inside);
    });
    assert_eq!(Grid::new(2, 1, 0).ray(Point::RIGHT, Point::new(i64::MAX, 0)).count(), 1);
}

#[test]
fn a_grid_of_points_holds_just_those() {
    cases(|rng| {
        let points = (0..rng.usize(..6)).map(|_| random_point(rng)).unique().collect_vec();
        let grid = Grid::from_points(&points);
        let Some(bounds) = Bounds::of(&points) else { return assert!(grid.cells().is_empty()) };
        assert_eq!(sorted(grid.find_all(&true).map(|at| at + bounds.min)), sorted(points));
        assert_eq!(grid.bounds().size(), bounds.size());
    });
}

#[test]
#[should_panic(expected = "the points span 100001x100001 cells")]
fn far_flung_points_do_not_fill_the_memory() {
    util::picture([Point::ORIGIN, Point::new(100_000, 100_000)]);
}

#[test]
fn trimming_a_drawing_changes_nothing() {
    cases(|rng| {
        let mut grid = random_grid(rng, 3).pad(1, 0).map(|&n| [' ', 'é', '#'][usize::from(n)]);
        // Ink in the first row, the last row and the last column fixes the size.
        let corner = grid.bounds().max;
        (grid[Point::RIGHT], grid[corner]) = ('#', '#');
        let end = rng.choice(["\n", "\r\n"]).unwrap();
        let text = grid.to_string().lines().map(str::trim_end).join(end);
        assert_eq!(Grid::parse_padded(&format!("{end}{text}{end}{end}"), Some).unwrap(), grid);
    });
}

#[test]
fn padding_that_is_no_cell_is_named() {
    let error = Grid::parse_padded("12\n3", |c| c.to_digit(4)).unwrap_err();
    assert_eq!(error.to_string(), r#"line 2, column 2: expected one of "0123", found ' ' in "3""#);
    assert!(Grid::parse_padded("\n\n", Some).is_err());
}
