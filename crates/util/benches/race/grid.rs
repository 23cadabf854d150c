//! Reading a grid, visiting its cells, and copying it.

use fastrand::Rng;
use util::{Bounds, Grid, Point};

use crate::map::{BORDER, Map, SIDE};
use crate::races::{Races, list};
use crate::space::bounds_of;

const FAR: Point = Point::new(-1 << 40, 1 << 50);

pub fn race(races: &mut Races) {
    race_making(races);
    race_visits(races);
    race_neighbours(races);
    race_copies(races);
}

fn race_making(races: &mut Races) {
    let drawing = |rng: &mut Rng| format!("{}\n", Map::maze(rng).grid.map(|&c| char::from(c)));
    races.run(
        "`Grid::parse`",
        drawing,
        |text| Grid::parse(text, Some).unwrap().into_vec(),
        |text| characters(text),
    );
    races.run(
        "`Grid::parse_padded`",
        drawing,
        |text| Grid::parse_padded(text, Some).unwrap().into_vec(),
        |text| padded_characters(text),
    );
    races.run(
        "`Grid::from_fn`",
        |rng| rng.usize(135..145),
        |&side| Grid::from_fn(side, side, |at| (at.x * 7 + at.y) as u32).into_vec(),
        |&side| by_rows(side, |y| (0..side).map(move |x| (x * 7 + y) as u32)),
    );
    races.run(
        "`Grid::from_points`, far from the origin",
        |rng| Vec::from_iter(walls(&Map::maze(rng)).iter().map(|&at| at + FAR)),
        |points| Grid::from_points(points).into_vec(),
        |points| plotted(points),
    );
    races.run(
        "`map`",
        Map::maze,
        |map| map.grid.map(|&cell| cell == b'#').into_vec(),
        |map| map.grid.cells().iter().map(|&cell| cell == b'#').collect(),
    );
}

fn race_visits(races: &mut Races) {
    let sparse = |rng: &mut Rng| Map::random(rng, SIDE, &format!("{:.>50}", '#'));
    races.run(
        "`find`",
        |rng| {
            let mut grid = Map::maze(rng).grid;
            grid.cells_mut()[rng.usize(..SIDE * SIDE)] = b'S';
            grid
        },
        |grid| grid.find(&b'S'),
        |grid| {
            let index = grid.cells().iter().position(|&cell| cell == b'S')?;
            Some(Point::new((index % grid.width()) as i64, (index / grid.width()) as i64))
        },
    );
    races.run("`find_all`, few", sparse, |map| map.grid.find_all(&b'#').collect(), walls);
    races.run("`find_all`, many", Map::maze, |map| map.grid.find_all(&b'#').collect(), walls);
    races.run(
        "`count`",
        Map::maze,
        |map| map.grid.count(&b'#'),
        |map| map.grid.cells().iter().filter(|&&cell| cell == b'#').count(),
    );
    races.run("`iter`", Map::maze, load_by_iter, load_by_hand);
    races.run("`points` and indexing", Map::maze, load_by_points, load_by_hand);
    races.run(
        "`columns`",
        Map::maze,
        |map| map.grid.columns().map(|column| hash(column.copied())).collect::<Vec<_>>(),
        |map| (0..map.grid.width()).map(|x| hash(column(&map.grid, x))).collect(),
    );
    races.run("`find_pattern`", Map::maze, serpents, serpents_by_hand);
}

fn race_neighbours(races: &mut Races) {
    races.run("`neighbours4`, for every cell", Map::maze, dead_ends, dead_ends_by_hand);
    races.run("`neighbours8`, for every cell", Map::maze, crowded, crowded_by_hand);
    races.run("`ray`, from every cell", Map::maze, sight, sight_by_hand);
    races.run("`get` and `turn_right`, along a walk", Map::maze, patrol, patrol_by_hand);
}

fn race_copies(races: &mut Races) {
    let maze = |rng: &mut Rng| Map::maze(rng).grid;
    let tiles = |rng: &mut Rng| list(144, || Map::random(rng, 10, ".#").grid);
    races.run(
        "`rotate_right`",
        maze,
        |grid| grid.rotate_right().into_vec(),
        |grid| turned(grid.cells(), grid.width()),
    );
    races.run(
        "`transpose`",
        maze,
        |grid| grid.transpose().into_vec(),
        |grid| by_rows(grid.width(), |x| column(grid, x)),
    );
    races.run(
        "`flip_horizontal`",
        maze,
        |grid| grid.flip_horizontal().into_vec(),
        |grid| mirrored(grid.cells(), grid.width()),
    );
    races.run(
        "`pad` and `crop`",
        maze,
        |grid| grid.pad(1, b'.').crop(grid.bounds()).into_vec(),
        shifted,
    );
    races.run(
        "`orientations` of small tiles",
        tiles,
        |tiles| Vec::from_iter(tiles.iter().map(|tile| tile.orientations().map(Grid::into_vec))),
        |tiles| tiles.iter().map(orientations).collect(),
    );
    races.run(
        "`edges` of small tiles",
        tiles,
        |tiles| Vec::from_iter(tiles.iter().map(Grid::edges)),
        |tiles| tiles.iter().map(edges).collect(),
    );
}

/// The characters of a map, without the line ends.
fn characters(text: &str) -> Vec<char> {
    let mut all = Vec::with_capacity(text.len());
    for line in text.lines() {
        all.extend(line.bytes().map(char::from));
    }
    all
}

fn padded_characters(text: &str) -> Vec<char> {
    let lines = Vec::from_iter(text.lines());
    let width = lines.iter().map(|line| line.len()).max().unwrap();
    let mut all = Vec::with_capacity(width * lines.len());
    for (y, line) in lines.iter().enumerate() {
        all.extend(line.bytes().map(char::from));
        all.resize((y + 1) * width, ' ');
    }
    all
}

/// The smallest rectangle around `points`, with `true` at each.
fn plotted(points: &[Point]) -> Vec<bool> {
    let Bounds { min, max } = bounds_of(points);
    let width = max.x - min.x + 1;
    let mut cells = vec![false; (width * (max.y - min.y + 1)) as usize];
    for at in points {
        cells[((at.y - min.y) * width + at.x - min.x) as usize] = true;
    }
    cells
}

/// The cells of a square whose row `y` is `row(y)`.
fn by_rows<R: Iterator>(side: usize, row: impl Fn(usize) -> R) -> Vec<R::Item> {
    let mut cells = Vec::with_capacity(side * side);
    for y in 0..side {
        cells.extend(row(y));
    }
    cells
}

fn column(grid: &Grid<u8>, x: usize) -> impl Iterator<Item = u8> {
    let cells = grid.cells();
    let side = grid.width();
    (0..side).map(move |y| cells[y * side + x])
}

fn hash(cells: impl Iterator<Item = u8>) -> u64 {
    cells.fold(0, |hash, cell| hash.rotate_left(1) ^ u64::from(cell))
}

fn walls(map: &Map) -> Vec<Point> {
    let mut walls = Vec::new();
    for (y, row) in map.grid.cells().chunks(map.grid.width()).enumerate() {
        for (x, &cell) in row.iter().enumerate() {
            if cell == b'#' {
                walls.push(Point::new(x as i64, y as i64));
            }
        }
    }
    walls
}

/// What one cell adds to the load of a map.
fn load(x: i64, y: i64, cell: u8) -> i64 {
    if cell == b'#' { 100 * y + x } else { 0 }
}

fn load_by_iter(map: &Map) -> i64 {
    map.grid.iter().map(|(at, &cell)| load(at.x, at.y, cell)).sum()
}

fn load_by_points(map: &Map) -> i64 {
    let mut total = 0;
    for at in map.grid.points() {
        total += load(at.x, at.y, map.grid[at]);
    }
    total
}

fn load_by_hand(map: &Map) -> i64 {
    let mut total = 0;
    for (y, row) in map.grid.cells().chunks(map.grid.width()).enumerate() {
        for (x, &cell) in row.iter().enumerate() {
            total += load(x as i64, y as i64, cell);
        }
    }
    total
}

const SERPENT: &str = "             ##\n#   #   #   ## \n ### ### ###   ";

fn serpents(map: &Map) -> usize {
    let serpent = Grid::parse_padded(SERPENT, |c| Some(c == '#')).unwrap();
    map.grid.find_pattern(&serpent, |&cell, &is_body| !is_body || cell == b'.').count()
}

fn serpents_by_hand(map: &Map) -> usize {
    let mut body = Vec::new();
    for (y, line) in SERPENT.lines().enumerate() {
        body.extend(line.match_indices('#').map(|(x, _)| y * map.stride + x));
    }
    let mut count = 0;
    for y in 1..=SIDE - 2 {
        for x in 1..=SIDE - 14 {
            let corner = y * map.stride + x;
            count += usize::from(body.iter().all(|offset| map.cells[corner + offset] == b'.'));
        }
    }
    count
}

/// How many cells have exactly three walls among their four neighbours.
fn dead_ends(Map { grid, .. }: &Map) -> usize {
    let mut count = 0;
    for at in grid.points() {
        let mut walls = 0;
        for near in grid.neighbours4(at) {
            walls += usize::from(grid[near] == b'#');
        }
        count += usize::from(walls == 3);
    }
    count
}

fn dead_ends_by_hand(map: &Map) -> usize {
    let walls = |at| map.around4(at).iter().filter(|&&near| map.cells[near] == b'#').count();
    let places = map.top_left()..map.bottom_right() + 1;
    places.filter(|&at| map.cells[at] != BORDER && walls(at) == 3).count()
}

/// How many cells have exactly three walls among their eight neighbours.
fn crowded(Map { grid, .. }: &Map) -> usize {
    let walls = |at| grid.neighbours8(at).filter(|&near| grid[near] == b'#').count();
    grid.points().filter(|&at| walls(at) == 3).count()
}

fn crowded_by_hand(map: &Map) -> usize {
    let walls = |at| map.around8(at).iter().filter(|&&near| map.cells[near] == b'#').count();
    let places = map.top_left()..map.bottom_right() + 1;
    places.filter(|&at| map.cells[at] != BORDER && walls(at) == 3).count()
}

/// The sum over all cells of how far one can see downwards.
fn sight(Map { grid, .. }: &Map) -> usize {
    let seen = |from| grid.ray(from, Point::DOWN).take_while(|&at| grid[at] == b'.').count();
    grid.points().map(seen).sum()
}

fn sight_by_hand(map: &Map) -> usize {
    let mut total = 0;
    for mut at in map.top_left()..map.bottom_right() + 1 {
        while map.cells[at] == b'.' {
            total += 1;
            at += map.stride;
        }
    }
    total
}

/// The most moves of one guard, who may be walking in a circle.
const MOVES: usize = 100;

/// How many steps guards take who start in the middle row, and turn right at each wall.
fn patrol(Map { grid, .. }: &Map) -> usize {
    let mut steps = 0;
    for x in 0..SIDE {
        let mut at = Point::new(x as i64, SIDE as i64 / 2);
        let mut facing = Point::UP;
        for _ in 0..MOVES {
            match grid.get(at + facing) {
                None => break,
                Some(b'#') => facing = facing.turn_right(),
                Some(_) => {
                    at += facing;
                    steps += 1;
                }
            }
        }
    }
    steps
}

fn patrol_by_hand(map: &Map) -> usize {
    let strides = [-(map.stride as isize), 1, map.stride as isize, -1];
    let mut steps = 0;
    for x in 0..SIDE {
        let mut at = map.index(Point::new(x as i64, SIDE as i64 / 2));
        let mut facing = 0;
        for _ in 0..MOVES {
            let ahead = at.wrapping_add_signed(strides[facing]);
            match map.cells[ahead] {
                BORDER => break,
                b'#' => facing = (facing + 1) % 4,
                _ => {
                    at = ahead;
                    steps += 1;
                }
            }
        }
    }
    steps
}

fn turned(cells: &[u8], side: usize) -> Vec<u8> {
    by_rows(side, |x| (0..side).rev().map(move |y| cells[y * side + x]))
}

fn mirrored(cells: &[u8], side: usize) -> Vec<u8> {
    by_rows(side, |y| cells[y * side..][..side].iter().rev().copied())
}

/// The map with a margin, cut down again to its old size.
fn shifted(grid: &Grid<u8>) -> Vec<u8> {
    let side = grid.width();
    let mut padded = vec![b'.'; (side + 2) * (side + 2)];
    for (new, old) in padded.chunks_mut(side + 2).skip(1).zip(grid.cells().chunks(side)) {
        new[1..=side].copy_from_slice(old);
    }
    let mut cropped = Vec::with_capacity(side * side);
    for row in padded.chunks(side + 2).take(side) {
        cropped.extend_from_slice(&row[..side]);
    }
    cropped
}

fn orientations(tile: &Grid<u8>) -> [Vec<u8>; 8] {
    let side = tile.width();
    let a = tile.cells().to_vec();
    let b = turned(&a, side);
    let c = turned(&b, side);
    let d = turned(&c, side);
    let [e, f, g, h] = [&a, &b, &c, &d].map(|cells| mirrored(cells, side));
    [a, b, c, d, e, f, g, h]
}

fn edges(tile: &Grid<u8>) -> [Vec<u8>; 4] {
    let side = tile.width();
    let top = tile.cells()[..side].to_vec();
    let bottom = tile.cells()[side * (side - 1)..].to_vec();
    [top, column(tile, side - 1).collect(), bottom, column(tile, 0).collect()]
}
