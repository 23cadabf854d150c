//! What each kind of grid looks like.

use util::{Grid, Point};

fn look<T: std::fmt::Debug, const N: usize>(row: [T; N]) -> String {
    Grid::from_rows([row]).unwrap().view().to_string()
}

#[test]
fn each_kind_of_cell() {
    #[derive(Debug)]
    enum Tile {
        Wall,
        Door,
    }
    assert_eq!(look([true, false]), "#.");
    assert_eq!(look(['é', '\'', '\\', '"', ' ', '█']), "é'\\\" █");
    assert_eq!(look(['a', '\n']), r"   a '\n'");
    assert_eq!(look(*b"#.5"), "#.5");
    assert_eq!(look([1_u8, 35]), " 1 35");
    assert_eq!(look([35, 46]), "35 46");
    assert_eq!(look([Some(12), None]), "12  ·");
    assert_eq!(look([Some(false), None]), ".·");
    assert_eq!(look([Tile::Wall, Tile::Door]), "Wall Door");
    assert_eq!(look::<u8, 0>([]), "");
}

#[test]
fn numbers_can_be_read_back() {
    crate::common::cases(|rng| {
        let grid =
            Grid::from_fn(rng.usize(1..6), rng.usize(1..6), |_| rng.i32(..) >> rng.u32(..32));
        let rows = util::parse::each_line(&grid.view().to_string(), util::parse::signed::<i32>);
        assert_eq!(rows.unwrap(), grid.into_rows());
    });
}

#[test]
fn marks_differ_from_the_cells_and_from_each_other() {
    let grid = Grid::parse("O...", Some).unwrap();
    let view = || {
        grid.view().mark(grid.ray(Point::RIGHT, Point::RIGHT)).mark([Point::new(3, 0), Point::UP])
    };
    assert_eq!(view().colour(false).to_string(), "OXX@");
    let (red, green) = ("\x1b[30;41m.\x1b[0m", "\x1b[30;42m.\x1b[0m");
    assert_eq!(view().colour(true).to_string(), format!("O{red}{red}{green}"));
}

#[test]
fn display_puts_nothing_between_cells() {
    assert_eq!(Grid::new(2, 1, true).to_string(), "truetrue");
    assert_eq!(Grid::new(2, 1, b'#').to_string(), "3535");
}
