//! A frame as text for the terminal: a line of status, and the picture below it.

use cli_base::output::printable;
use console::{Alignment, measure_text_width, pad_str, style};
use puzzle::draw::{Frame, Ink, Look, Scale};
use util::{Grid, Point};

/// The frame with this `number`, as it fits a `screen` of so many columns and rows.
pub fn of(frame: &Frame, number: u64, screen: Point) -> String {
    let status = match &frame.look {
        Look::View { status, .. } => status.clone(),
        _ => format!("frame {number}  {}x{}", frame.size.x, frame.size.y),
    };
    as_cells(frame, &status, screen).unwrap_or_else(|| as_dots(frame, &status, screen))
}

/// Each cell as its own text in its own colour, if the frame has such cells and they fit the screen.
fn as_cells(frame: &Frame, status: &str, screen: Point) -> Option<String> {
    let Look::Cells { kinds, texts } = &frame.look else { return None };
    let texts: Vec<String> = texts.iter().map(|text| printable(text)).collect();
    let widest = texts.iter().map(|text| measure_text_width(text)).max().unwrap_or(0);
    // Cells of several characters need a space between them.
    let cell_width = if widest > 1 { widest + 1 } else { 1 };
    let fits = frame.size.x * cell_width as i64 <= screen.x && frame.size.y < screen.y;
    if !fits {
        return None;
    }

    let mut picture = status.to_owned();
    for (row_of_kinds, row_of_inks) in kinds.rows().zip(frame.inks.rows()) {
        picture.push('\n');
        for (&kind, ink) in row_of_kinds.iter().zip(row_of_inks) {
            let cell = pad_str(&texts[usize::from(kind)], cell_width, Alignment::Right, None);
            let coloured = style(cell).color256(ink.on_terminal()).for_stderr();
            picture.push_str(&coloured.to_string());
        }
    }
    Some(picture)
}

/// The frame in dots without colour, scaled down until it fits the screen.
fn as_dots(frame: &Frame, status: &str, screen: Point) -> String {
    let scale = Scale::for_screen(frame.size, screen);
    let dots = frame.dots(frame.corner, frame.size, scale);
    let status = format!("{status}  1:{}", scale.zoom);
    // A line that reaches the last column would wrap on some terminals.
    let room_for_status = (screen.x as usize).saturating_sub(1);
    let mut picture: String = status.chars().take(room_for_status).collect();
    for y in (0..dots.height() as i64).step_by(2) {
        picture.push('\n');
        for x in 0..dots.width() as i64 {
            picture.push(two_dots(&dots, x, y));
        }
    }
    picture
}

/// The character for the dot at `x`, `y` and the one below it. Two to a character, dots are square.
fn two_dots(dots: &Grid<Ink>, x: i64, y: i64) -> char {
    let is_lit = |y| dots.get(Point::new(x, y)).is_some_and(|&ink| ink != Ink::DEAD);
    match (is_lit(y), is_lit(y + 1)) {
        (false, false) => ' ',
        (true, false) => '▀',
        (false, true) => '▄',
        (true, true) => '█',
    }
}
