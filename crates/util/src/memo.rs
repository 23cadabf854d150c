//! Recursion that works out each value once.

use std::hash::Hash;

use crate::numbering::Numbering;

/// Makes a recursive function that remembers its results.
///
/// `function` gets itself and the argument, and calls the first to recurse. Several arguments go in
/// a tuple; the closure can borrow whatever does not change. A call panics if a result depends on
/// itself.
///
/// ```
/// let towels = ["r", "b", "rb", "br"];
/// let mut ways = util::memoise(|ways, design: &str| match design {
///     "" => 1_u64,
///     _ => towels.iter().filter_map(|towel| design.strip_prefix(towel)).map(ways).sum(),
/// });
/// assert_eq!(ways("rbr"), 3);
/// assert_eq!(ways("rbrbrbrbrbrbrbrbrbrbrbrbrbrbrbrbrbrbrbrbrbrbrbrbrb"), 20_365_011_074);
/// ```
pub fn memoise<K: Clone + Eq + Hash, V: Clone>(
    function: impl Fn(&mut dyn FnMut(K) -> V, K) -> V,
) -> impl FnMut(K) -> V {
    let mut known = Known { arguments: Numbering::default(), results: Vec::with_capacity(64) };
    move |argument| known.call(&function, argument)
}

/// The arguments that a function has been called with, and its results.
struct Known<K, V> {
    arguments: Numbering<K>,
    /// For the number of each argument, the result, or `None` while that is being worked out.
    results: Vec<Option<V>>,
}

impl<K: Clone + Eq + Hash, V: Clone> Known<K, V> {
    #[inline]
    fn call(&mut self, function: &impl Fn(&mut dyn FnMut(K) -> V, K) -> V, argument: K) -> V {
        if let Some(number) = self.arguments.get(&argument) {
            return self.results[number].clone().expect("a memoised result depends on itself");
        }
        let number = self.arguments.get_or_add(argument.clone());
        self.results.push(None);
        let result = function(&mut |inner| self.call(function, inner), argument);
        self.results[number] = Some(result.clone());
        result
    }
}
