//! Fits text without a font at hand, from the widths of classes of letters.

use ninefold_text::printable;
use unicode_width::UnicodeWidthChar;

pub(super) const SIZE: f64 = 12.5;
pub(super) const LINE: f64 = 15.0;

/// The figures' font. Its widths suit DejaVu Sans, which is wider than Helvetica and stands in for it
/// on many Linux systems.
pub(super) const FONT: Font = Font(|letter| ems(letter) * SIZE);

fn ems(letter: char) -> f64 {
    match letter {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | ':' | ';' | '/' | '\'' => 0.32,
        'f' | 't' | 'r' | '-' | '(' | ')' => 0.4,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' => 1.0,
        'A'..='Z' | '&' => 0.75,
        '+' | '=' | '<' | '>' | '#' | '×' | '≥' | '≤' | '≈' => 0.84,
        '\0'..='~' | 'µ' | '–' => 0.63,
        _ => [0.0, 0.75, 1.15][letter.width().unwrap_or(1).min(2)],
    }
}

/// The width of each letter.
pub(crate) struct Font(pub(crate) fn(char) -> f64);

impl Font {
    pub(crate) fn width(&self, text: &str) -> f64 {
        printable(text).chars().map(self.0).sum()
    }

    /// How many of `letters` fit into `room`.
    fn fitting<'a>(&self, letters: impl Iterator<Item = &'a char>, mut room: f64) -> usize {
        let fits = |letter: &&char| {
            room -= self.0(**letter);
            room >= -1e-6
        };
        letters.take_while(fits).count()
    }

    /// `text` without its middle if it is too wide. Related names tend to differ at their ends.
    pub(super) fn shorten(&self, text: &str, room: f64) -> String {
        if self.width(text) <= room + 1e-6 {
            return text.into();
        }
        let letters: Vec<char> = printable(text).chars().collect();
        let half = (room - self.0('…')) / 2.0;
        let head = &letters[..self.fitting(letters.iter(), half)];
        let tail = &letters[letters.len() - self.fitting(letters.iter().rev(), half)..];
        head.iter().chain(&['…']).chain(tail).collect()
    }

    /// `text` in at most `most` lines, broken after a space or a sign where there is one.
    pub(crate) fn wrap(&self, text: &str, room: f64, most: usize) -> Vec<String> {
        let letters: Vec<char> = printable(text).chars().collect();
        let (mut rest, mut lines) = (letters.as_slice(), Vec::new());
        loop {
            let fit = self.fitting(rest.iter(), room).max(1);
            if fit >= rest.len() || lines.len() + 1 == most {
                lines.push(self.shorten(&String::from_iter(rest), room));
                return lines;
            }
            let is_break = |&end: &usize| rest[end] == ' ' || " +:-_/".contains(rest[end - 1]);
            let end = (1..=fit).rfind(is_break).unwrap_or(fit);
            lines.push(String::from_iter(&rest[..end]).trim_end().into());
            rest = rest[end..].strip_prefix(&[' ']).unwrap_or(&rest[end..]);
        }
    }
}
