//! Calls that other programs depend on, exactly as they write them.

use util::{Grid, Point, Point3, Ranges};

#[test]
fn they_compile_and_hold() -> Result<(), Box<dyn std::error::Error>> {
    let grid = Grid::from_rows(vec![vec![1, 1, 2], vec![3, 1, 2]])?;
    assert_eq!(grid.transpose(), Grid::from_rows(vec![vec![1, 3], vec![1, 1], vec![2, 2]])?);
    assert_eq!(grid.rotate_right(), Grid::from_rows(vec![vec![3, 1], vec![1, 1], vec![2, 2]])?);
    assert_eq!(grid.regions(|a, b| a == b).len(), 3);
    let steps = grid.distances(Point::ORIGIN, |_from, to| grid[to] == 1);
    assert_eq!((steps[Point::new(1, 1)], steps[Point::new(2, 0)]), (Some(2), None));

    assert_eq!(Point3::new(1, 2, 3).manhattan(Point3::ORIGIN), 6);
    assert_eq!(util::cycle::nth(1_u32, 1_000_000_000_000, |n| n * 2 % 7), 2);
    assert_eq!(Ranges::from_iter([0..5, 3..9, 20..21]).len(), 10);
    let picture = "#..#..###\n#..#...#.\n####...#.\n#..#...#.\n#..#...#.\n#..#..###\n";
    assert_eq!(util::letters(picture).as_deref(), Some("HI"));
    Ok(())
}
