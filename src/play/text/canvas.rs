//! Lines in a terminal. A Braille letter is two dots wide and four high, and its dots are about
//! as far apart across as down.

use anstyle::Style;

use super::paint::painted;
use crate::diagram::Point;

const BLANK_BRAILLE: u32 = 0x2800;
/// The bit of each dot in a letter's code, by row and column.
const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const STEPS_IN_A_LINE: u32 = 400;

pub(super) struct Canvas {
    rows: Vec<Vec<(char, Style)>>,
    /// Rows for one unit. A letter is half as wide as it is high.
    scale: f64,
}

impl Canvas {
    pub fn new(size: Point, scale: f64) -> Self {
        let row = vec![(' ', Style::new()); (2.0 * size.x * scale) as usize + 2];
        Self { rows: vec![row; (size.y * scale) as usize + 1], scale }
    }

    /// Draws the points for `t` from 0 to 1. Write text only after all lines.
    pub fn line(&mut self, point: impl Fn(f64) -> Point, style: Style) {
        for step in 0..=STEPS_IN_A_LINE {
            let at = point(f64::from(step) / f64::from(STEPS_IN_A_LINE)) * (4.0 * self.scale);
            let [x, y] = [at.x, at.y].map(|dots| dots as usize);
            if let Some(cell) = self.rows.get_mut(y / 4).and_then(|row| row.get_mut(x / 2)) {
                let code = u32::from(cell.0).max(BLANK_BRAILLE) | DOTS[y % 4][x % 2];
                *cell = (char::from_u32(code).unwrap_or(' '), style);
            }
        }
    }

    /// Centres text on a point.
    pub fn write(&mut self, at: Point, text: &str, style: Style) {
        let Some(row) = self.rows.get_mut((at.y * self.scale) as usize) else { return };
        let first = ((2.0 * at.x * self.scale) as usize).saturating_sub(text.chars().count() / 2);
        row.resize(row.len().max(first + text.len()), (' ', Style::new()));
        for (cell, letter) in row[first..].iter_mut().zip(text.chars()) {
            *cell = (letter, style);
        }
    }

    /// Without the blank rows above and below.
    pub fn lines(&self) -> Vec<String> {
        let length = |row: &Vec<(char, Style)>| {
            row.iter().rposition(|cell| cell.0 != ' ').map_or(0, |last| last + 1)
        };
        let line = |row: &Vec<(char, Style)>| {
            let runs = row[..length(row)].chunk_by(|a, b| a.1 == b.1);
            let run = |run: &[(char, Style)]| {
                painted(run[0].1, String::from_iter(run.iter().map(|cell| cell.0)))
            };
            format!("  {}", runs.map(run).collect::<String>())
        };
        let end = self.rows.iter().rposition(|row| length(row) > 0).map_or(0, |last| last + 1);
        self.rows[..end].iter().skip_while(|row| length(row) == 0).map(line).collect()
    }
}
