//! Random words, drawn as puzzles draw them.

use super::*;

/// A random word and its rows of `#` and `.`, on the font's pitch.
fn word(rng: &mut fastrand::Rng) -> (String, Vec<String>) {
    let font = &FONTS[rng.usize(..FONTS.len())];
    let picks: Vec<usize> = (0..rng.usize(1..9)).map(|_| rng.usize(..font.names.len())).collect();
    let draw = |row: &&str| {
        let shapes: Vec<&str> = row.split(' ').collect();
        picks.iter().map(|&pick| format!("{:.<1$}", shapes[pick], font.pitch)).collect()
    };
    let name = picks.iter().map(|&pick| &font.names[pick..=pick]).collect();
    (name, font.rows.iter().map(draw).collect())
}

#[test]
fn any_ink_and_any_margin() {
    let mut rng = fastrand::Rng::with_seed(1);
    let styles =
        [("#", "."), (".", "#"), ("█", " "), ("1", "0"), ("⬜", "⬛"), ("██", "  "), ("# ", ". ")];
    for _ in 0..2000 {
        let (name, rows) = word(&mut rng);
        let (ink, paper) = rng.choice(styles).unwrap();
        let left = " ".repeat(rng.usize(..3)) + &paper.repeat(rng.usize(..3));
        let end = rng.choice(["\n", "\r\n"]).unwrap();
        let margin = format!("{}{end}", paper.repeat(rng.usize(..50))).repeat(rng.usize(..3));
        let mut picture = margin.clone();
        for row in rows {
            let row = if rng.bool() { row.trim_end_matches('.') } else { &row };
            let dots: String = row.chars().map(|c| if c == '#' { ink } else { paper }).collect();
            picture += &format!("{left}{dots}{end}");
        }
        picture += &margin;
        assert_eq!(letters(&picture), Some(name), "\n{picture}");
    }
}

#[test]
fn one_wrong_dot_is_not_read() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..2000 {
        let (_, mut rows) = word(&mut rng);
        let (x, y) = (rng.usize(..rows[0].len()), rng.usize(..rows.len()));
        let other = if rows[y][x..].starts_with('#') { "." } else { "#" };
        rows[y].replace_range(x..=x, rng.choice([other, "?"]).unwrap());
        assert_eq!(letters(&rows.join("\n")), None, "\n{}", rows.join("\n"));
    }
}

#[test]
fn capitals_of_eight_rows() {
    let (end, stem, bar) = ("###  #   #  ###\n", " #   #   #   #\n", " #   #####   #\n");
    let picture = [end, stem, stem, bar, stem, stem, stem, end].concat();
    assert_eq!(letters(&picture).as_deref(), Some("IHI"));
}

#[test]
fn spaces_may_be_the_ink() {
    assert_eq!(letters(&("# ####\n".repeat(5) + "#    #")).as_deref(), Some("L"));
}

#[test]
fn a_missing_capital_is_not_skipped() {
    let two = |gap: &str| format!("#...{gap}#\n").repeat(5) + &format!("####{gap}####");
    assert_eq!(letters(&two(".")).as_deref(), Some("LL"));
    assert_eq!(letters(&two("......")), None);
    assert_eq!(letters(&two("")), None);
}

#[test]
fn other_text_is_no_picture() {
    for text in ["", "\n", "42", "HI", &"#\n".repeat(6), &"#.\n".repeat(40), &" \n".repeat(10)] {
        assert_eq!(letters(text), None, "{text:?}");
    }
}
