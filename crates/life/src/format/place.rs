//! Putting a pattern on its plane or grid, by Golly's conventions.

use puzzle::{Result, ensure};
use util::Point;

use super::{Body, Format, Head, Pattern, Setup};
use crate::area::Area;
use crate::cells::Cells;
use crate::error::Error;
use crate::patch::Patch;
use crate::quadtree::Tree;
use crate::rule::{Edge, Rule, Surface};
use crate::world::World;

pub fn place(Pattern { body, head }: Pattern, format: Format, setup: Setup) -> Result<World> {
    let surface =
        setup.rule.and_then(|given| given.surface).or(head.rule.and_then(|own| own.surface));
    let rule = setup.rule.or(head.rule).map_or(Rule::LIFE, |stated| stated.rule);
    let edge = setup.edge.unwrap_or(match surface {
        Some(Surface { wrap: true, .. }) => Edge::Wrap,
        None if !matches!(format, Format::Judge | Format::Json) => Edge::Grow,
        _ => Edge::Dead,
    });
    let (mut cells, rectangle) = lay_out(body, &head, surface)?;
    if edge == Edge::Grow {
        ensure!(!rule.has_b0(), Error::FillsThePlane);
    } else {
        let grid =
            surface.map_or(rectangle, |Surface { width, height, .. }| centred(width, height));
        cells = Cells::Patch(onto_grid(cells, rectangle, grid)?);
    }
    Ok(World { cells, rule, edge, generation: head.generation })
}

/// The cells at their places, and the file's own rectangle, which holds them all.
fn lay_out(body: Body, head: &Head, surface: Option<Surface>) -> Result<(Cells, Area)> {
    let (board, mut runs) = match body {
        Body::Rows(board, runs) => (board, runs),
        Body::Placed(tree) => {
            let rectangle = tree.live_area().unwrap_or(Area::sized(1, 1));
            return Ok((Cells::Tree(tree), rectangle));
        }
    };
    let (width, height) = head.size;
    let origin = head.position.unwrap_or(match surface {
        None => Point::ORIGIN,
        // A pattern is centred only if both of its stated sides fit. Else it starts in the corner.
        Some(grid) if (1..=grid.width).contains(&width) && (1..=grid.height).contains(&height) => {
            centred(width, height).corner
        }
        Some(grid) => centred(grid.width, grid.height).corner,
    });
    let patch = Patch { board, origin };
    let stated = Area { corner: origin, width: width.max(1), height: height.max(1) };
    let rectangle = stated.union(patch.area().on_the_plane()?);
    if runs.is_empty() {
        return Ok((Cells::Patch(patch), rectangle));
    }
    runs.iter_mut().for_each(|run| run.start += origin);
    let tree = Tree::build(Some(&patch), runs, patch.board.level(), patch.board.memory)?;
    let rectangle = tree.live_area().map_or(rectangle, |live| live.union(rectangle));
    Ok((Cells::Tree(tree), rectangle))
}

/// Makes a board of `grid` from cells that lie within `rectangle`.
fn onto_grid(cells: Cells, rectangle: Area, mut grid: Area) -> Result<Patch> {
    if !grid.holds(rectangle) {
        match cells.live_area() {
            Some(live) => ensure!(
                grid.holds(live),
                "the live cells from {} to {} do not fit on the rule's grid from {} to {}",
                live.corner,
                live.end() - Point::new(1, 1),
                grid.corner,
                grid.end() - Point::new(1, 1),
            ),
            None => grid.corner = rectangle.corner,
        }
    }
    Ok(Patch { board: cells.into_board(grid)?, origin: centred(grid.width, grid.height).corner })
}

/// A rectangle around the origin.
pub fn centred(width: usize, height: usize) -> Area {
    Area { corner: -Point::new((width / 2) as i64, (height / 2) as i64), width, height }
}
