//! Random inputs, on which `compare` holds the engines to each other.

use puzzle::Rng;

/// A real input has 8 cubes a side. On a much larger slice, the plain engines would leave time for
/// only a few tries.
const LONGEST_SIDE: usize = 10;

/// A slice with 1 to `size` cubes a side, and no more than [`LONGEST_SIDE`].
pub fn generate(rng: &mut Rng, size: usize) -> String {
    let end = size.clamp(1, LONGEST_SIDE) + 1;
    let (width, height) = (rng.usize(1..end), rng.usize(1..end));
    let percent_active = rng.usize(20..81);
    let mut text = String::new();
    for _ in 0..height {
        for _ in 0..width {
            text.push(if rng.usize(0..100) < percent_active { '#' } else { '.' });
        }
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::PUZZLE;

    #[test]
    fn the_engines_agree_on_generated_slices() {
        let mut rng = Rng::with_seed(1);
        let mut survivors = 0;
        for size in [1, 2, 3, 4, 6, 9, 50, 500] {
            let input = generate(&mut rng, size);
            let expected = PUZZLE.answers(&input, None, &[]).unwrap();
            for engine in PUZZLE.engines() {
                let answers = PUZZLE.answers(&input, Some(engine), &[]).unwrap();
                assert_eq!(answers, expected, "{engine}:\n{input}");
            }
            survivors += usize::from(expected[1] != "0");
        }
        assert!(survivors >= 3, "engines that agree only on 0 show little");
    }
}
