//! Short names for functions, from the long ones in the debug information.

/// The function and its type or module, as `Grid::index`. A closure counts as the function that it is in.
pub fn short(full_name: &str) -> String {
    let mut path = split_outside_brackets(full_name, "::");
    while path.last().is_some_and(|last| is_closure_or_parameters(last)) {
        path.pop();
    }
    let name = match path[..] {
        [] => "?".to_owned(),
        [function] => function.to_owned(),
        [.., owner, function] => format!("{}::{function}", short_owner(owner)),
    };
    // A semicolon would split the name in the flame graph.
    name.replace(';', ",")
}

/// Whether a piece at the end of a path is a closure, or the function's own type parameters.
fn is_closure_or_parameters(piece: &str) -> bool {
    piece.contains("{closure") || piece.starts_with('<')
}

/// The bare name of the module or the type that owns a function.
///
/// | `owner`                          | result |
/// |----------------------------------|--------|
/// | `maze`                           | `maze` |
/// | `<util::Grid<T> as Index<P>>`    | `Grid` |
/// | `<impl Display for maze::Map>`   | `Map`  |
fn short_owner(owner: &str) -> &str {
    let unwrapped = owner.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
    let unwrapped = unwrapped.unwrap_or(owner);
    let without_trait = split_outside_brackets(unwrapped, " as ")[0];
    let last_word = split_outside_brackets(without_trait, " ").pop().unwrap_or_default();
    let without_parameters = last_word.split('<').next().unwrap_or_default();
    without_parameters.rsplit("::").next().unwrap_or_default()
}

/// Splits `text` wherever `mark` is not between brackets. There is always one piece at least.
fn split_outside_brackets<'a>(text: &'a str, mark: &str) -> Vec<&'a str> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for (at, _) in text.match_indices(mark) {
        let opened = text[..at].matches(['<', '[', '(']).count();
        let closed = text[..at].matches(['>', ']', ')']).count();
        if opened <= closed {
            pieces.push(&text[start..at]);
            start = at + mark.len();
        }
    }
    pieces.push(&text[start..]);
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_a_function_and_its_owner() {
        for (full_name, expected) in [
            ("maze::part1::{{closure}}::{{closure}}", "maze::part1"),
            ("util::grid::search::<impl util::grid::Grid<T>>::regions", "Grid::regions"),
            ("<util::Grid<T> as core::ops::Index<util::Point>>::index", "Grid::index"),
            ("maze::<impl core::fmt::Display for maze::Map<A, B>>::fmt", "Map::fmt"),
            ("maze::walk::<[u8; 2]>::{closure#0}", "maze::walk"),
            ("memcpy", "memcpy"),
        ] {
            assert_eq!(short(full_name), expected);
        }
    }
}
