//! Recursion that works out each value once.

use std::hash::Hash;

use rustc_hash::FxHashMap;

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
    let mut known = FxHashMap::default();
    move |argument| call(&function, &mut known, argument)
}

/// `known` has `None` for an argument whose result is being worked out.
fn call<K: Clone + Eq + Hash, V: Clone>(
    function: &impl Fn(&mut dyn FnMut(K) -> V, K) -> V,
    known: &mut FxHashMap<K, Option<V>>,
    argument: K,
) -> V {
    if let Some(result) = known.get(&argument) {
        return result.clone().expect("a memoised result depends on itself");
    }
    known.insert(argument.clone(), None);
    let result = function(&mut |inner| call(function, known, inner), argument.clone());
    known.insert(argument, Some(result.clone()));
    result
}
