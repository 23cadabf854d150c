//! Where the active cubes of a diagram lie, for statistics and pictures.

use rustc_hash::FxHashMap;
use util::{Bounds, Point, Point3};

use super::Diagram;
use super::nodes::{Node, Nodes};
use crate::cubes::include;

pub fn bounds(diagram: &Diagram) -> Option<Bounds<Point3>> {
    let mut search = Search::new(diagram);
    let mut bounds = None;
    for (at, cell) in placed(diagram) {
        if let Some(levels) = search.levels_used(cell, diagram.dims - 2) {
            include(&mut bounds, &[at.x, at.y, (levels - 1).max(0)]);
        }
    }
    bounds
}

/// Visits the first `axes` coordinates of the active cubes that have z ≥ w ≥ … ≥ 0, and 0 beyond.
pub fn visit(diagram: &Diagram, axes: usize, visit: &mut dyn FnMut(&[i64])) {
    let axes = axes.min(diagram.dims);
    let mut search = Search::new(diagram);
    let mut cube = vec![0; axes];
    for (at, cell) in placed(diagram) {
        [cube[0], cube[1]] = [at.x, at.y];
        // The coordinates beyond `axes` add to the count at level 0.
        search.fill(&mut cube, axes - 2, cell, 0, diagram.dims - axes, visit);
    }
}

/// The cells with their x and y.
fn placed(diagram: &Diagram) -> impl Iterator<Item = (Point, Node)> {
    diagram.cells.iter().map(|(at, &cell)| (diagram.corner + at, cell))
}

/// Finds the paths from a node to an active cube.
struct Search<'a> {
    nodes: &'a Nodes,
    /// For each node, how many coordinates it takes until more change nothing.
    enough: FxHashMap<Node, usize>,
    levels: FxHashMap<(Node, usize), Option<i64>>,
}

impl<'a> Search<'a> {
    fn new(diagram: &'a Diagram) -> Self {
        Self {
            nodes: &diagram.algebra.nodes,
            enough: FxHashMap::default(),
            levels: FxHashMap::default(),
        }
    }

    /// Gives the first `open` coordinates after x and y every set of values from `level` up that
    /// makes `f` active, given `fixed` other coordinates at `level`.
    fn fill(
        &mut self,
        cube: &mut [i64],
        open: usize,
        f: Node,
        level: i64,
        fixed: usize,
        visit: &mut dyn FnMut(&[i64]),
    ) {
        for count in 0..open + 1 {
            let rest = self.nodes.edge(f, fixed + count);
            let still_open = open - count;
            if count > 0 {
                cube[2 + still_open] = level;
            }
            match self.levels_used(rest, still_open) {
                None => {}
                Some(0) => visit(cube),
                Some(_) => {
                    self.fill(cube, still_open, rest, level + 1, 0, visit);
                }
            }
        }
    }

    /// How many levels of `f` an active cube with `extra` coordinates can reach into, if there is
    /// one.
    fn levels_used(&mut self, f: Node, extra: usize) -> Option<i64> {
        if f.value().is_some() {
            return if f == Node::ONE && extra == 0 { Some(0) } else { None };
        }
        let extra = extra.min(self.enough(f));
        if let Some(&levels) = self.levels.get(&(f, extra)) {
            return levels;
        }
        let mut levels = None;
        for count in 0..extra + 1 {
            let below = self.levels_used(self.nodes.edge(f, count), extra - count);
            levels = levels.max(below.map(|below| below + i64::from(extra > 0)));
        }
        self.levels.insert((f, extra), levels);
        levels
    }

    /// The largest total of the nodes' widths on a path from `f` to a leaf. With so many
    /// coordinates, every count can be past its node's last edge.
    fn enough(&mut self, f: Node) -> usize {
        if f.value().is_some() {
            return 0;
        }
        if let Some(&total) = self.enough.get(&f) {
            return total;
        }
        let width = self.nodes.width(f);
        let mut below = 0;
        for count in 0..width {
            below = below.max(self.enough(self.nodes.edge(f, count)));
        }
        let total = width + below;
        self.enough.insert(f, total);
        total
    }
}
