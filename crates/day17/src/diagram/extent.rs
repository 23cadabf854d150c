//! Where the active cubes of a diagram lie, for statistics and pictures.

use rustc_hash::FxHashMap;
use util::Point;

use super::Diagram;
use super::nodes::{Node, Nodes};
use crate::space::Bounds;

pub fn bounds(diagram: &Diagram) -> Option<Bounds> {
    let (nodes, mut depths) = (&diagram.algebra.nodes, FxHashMap::default());
    // Once every count can be past its node's last edge, more coordinates change nothing.
    let enough = placed(diagram).map(|(_, cell)| edges_down(nodes, cell, &mut depths)).max()?;
    let (extra, mut bounds, mut known) = (enough.min(diagram.dims - 2), None, FxHashMap::default());
    for (at, cell) in placed(diagram) {
        if let Some(levels) = levels_used(nodes, cell, extra, &mut known) {
            Bounds::include(&mut bounds, at, (levels - 1).max(0));
        }
    }
    bounds
}

/// Visits the active cubes with z ≥ w ≥ 0 whose other extra coordinates are 0.
pub fn slices(diagram: &Diagram, visit: &mut dyn FnMut(&[i64])) {
    let (nodes, extra) = (&diagram.algebra.nodes, diagram.dims - 2);
    let Some(Bounds { reach, .. }) = bounds(diagram) else { return };
    for z in 0..=reach {
        for w in 0..=if extra > 1 { z } else { 0 } {
            let at_level = |level| usize::from(z == level) + usize::from(w == level);
            let count = |level| if level == 0 { extra + at_level(0) - 2 } else { at_level(level) };
            for (at, mut f) in placed(diagram) {
                let mut level = 0;
                while level <= z || f.value().is_none() {
                    (f, level) = (nodes.edge(f, count(level)), level + 1);
                }
                if f == Node::ONE {
                    visit(&[at.x, at.y, z, w]);
                }
            }
        }
    }
}

fn placed(diagram: &Diagram) -> impl Iterator<Item = (Point, Node)> {
    diagram.cells.iter().map(|(at, &cell)| (diagram.corner + at, cell))
}

/// The largest total of the nodes' widths on a path from `f` to a leaf.
fn edges_down(nodes: &Nodes, f: Node, known: &mut FxHashMap<Node, usize>) -> usize {
    if f.value().is_some() {
        return 0;
    }
    if let Some(&total) = known.get(&f) {
        return total;
    }
    let below = (0..nodes.width(f)).map(|count| edges_down(nodes, nodes.edge(f, count), known));
    let total = nodes.width(f) + below.max().unwrap_or(0);
    known.insert(f, total);
    total
}

/// How many levels of `f` an active cube with `extra` coordinates can reach into, if there is one.
fn levels_used(
    nodes: &Nodes,
    f: Node,
    extra: usize,
    known: &mut FxHashMap<(Node, usize), Option<i64>>,
) -> Option<i64> {
    if f.value().is_some() {
        return (f == Node::ONE && extra == 0).then_some(0);
    }
    if let Some(&levels) = known.get(&(f, extra)) {
        return levels;
    }
    let with = |count| {
        let below = levels_used(nodes, nodes.edge(f, count), extra - count, known)?;
        Some(below + i64::from(extra > 0))
    };
    let levels = (0..=extra).filter_map(with).max();
    known.insert((f, extra), levels);
    levels
}
