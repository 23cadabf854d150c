//! Putting a pattern on its plane or grid, by Golly's conventions.

use puzzle::{Result, ensure};
use util::{Bounds, Point};

use super::{Body, Format, Head, Pattern, Setup};
use crate::cells::Cells;
use crate::error::Error;
use crate::patch::Patch;
use crate::plane::{self, Rectangle};
use crate::quadtree::Tree;
use crate::rule::{Edge, Rule, Surface};
use crate::world::World;

#[inline(never)]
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
        let grid = surface
            .map_or(rectangle, |Surface { width, height, .. }| plane::centred(width, height));
        cells = Cells::Patch(onto_grid(cells, rectangle, grid)?);
    }
    Ok(World { cells, rule, edge, generation: head.generation })
}

/// The cells at their places, and the file's own rectangle, which holds them all.
fn lay_out(body: Body, head: &Head, surface: Option<Surface>) -> Result<(Cells, Bounds)> {
    let (board, mut pieces) = match body {
        Body::Rows(board, pieces) => (board, pieces),
        Body::Placed(tree) => {
            let rectangle = tree.live_area().unwrap_or(plane::ONE_CELL);
            return Ok((Cells::Tree(tree), rectangle));
        }
    };
    let (width, height) = head.size;
    let origin = head.position.unwrap_or(match surface {
        None => Point::ORIGIN,
        // A pattern is centred only if both of its stated sides fit. Else it starts in the corner.
        Some(grid) if (1..=grid.width).contains(&width) && (1..=grid.height).contains(&height) => {
            plane::centred(width, height).min
        }
        Some(grid) => plane::centred(grid.width, grid.height).min,
    });
    let patch = Patch { board, origin };
    let stated = plane::rectangle(origin, width.max(1), height.max(1));
    let rectangle = stated.union(patch.area().on_the_plane()?);
    if pieces.is_empty() {
        return Ok((Cells::Patch(patch), rectangle));
    }
    for piece in &mut pieces {
        piece.start += origin;
    }
    let tree = Tree::build(Some(&patch), pieces, patch.board.level(), patch.board.memory)?;
    let rectangle = tree.live_area().map_or(rectangle, |live| live.union(rectangle));
    Ok((Cells::Tree(tree), rectangle))
}

/// Makes a board of `grid` from cells that lie within `rectangle`.
fn onto_grid(cells: Cells, rectangle: Bounds, mut grid: Bounds) -> Result<Patch> {
    if !grid.holds(rectangle) {
        match cells.live_area() {
            Some(live) => ensure!(
                grid.holds(live),
                "the live cells from {} to {} do not fit on the rule's grid from {} to {}",
                live.min,
                live.max,
                grid.min,
                grid.max,
            ),
            None => grid = grid.moved(rectangle.min - grid.min),
        }
    }
    Ok(Patch {
        board: cells.into_board(grid)?,
        origin: plane::centred(grid.width(), grid.height()).min,
    })
}
