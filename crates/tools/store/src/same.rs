//! When two answers, or two inputs, count as the same.

/// Whether two answers are the same. Every comparison of answers goes through this rule.
///
/// White space at the end of a line or of the answer never counts, since nobody can see it and
/// editors remove it.
pub fn same_answer(one: &str, other: &str) -> bool {
    fn lines(answer: &str) -> impl Iterator<Item = &str> {
        answer.trim_end().lines().map(str::trim_end)
    }
    lines(one).eq(lines(other))
}

/// Whether two texts are one input, however each ends.
pub fn same_input(one: &str, other: &str) -> bool {
    one.trim_end().lines().eq(other.trim_end().lines())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn white_space_at_the_end_of_a_line_or_of_the_answer_never_counts() {
        for (one, other) in
            [("#\n #", "#  \n # \n   "), ("100", "100 "), ("100", "100\r\n"), ("a\nb", "a\t\r\nb")]
        {
            assert!(same_answer(one, other) && same_answer(other, one), "{other:?}");
        }
        for (one, other) in [("#\n#", "#\n #"), ("#", "#\n#"), ("1", " 1"), ("a\nb", "a\n\nb")] {
            assert!(!same_answer(one, other) && !same_answer(other, one), "{other:?}");
        }
    }
}
