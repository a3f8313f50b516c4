//! A stream of rows as CSV, JSON, aligned text, LaTeX, Markdown or an OEIS b-file.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use serde::Serialize;

use super::{latex, markdown};
use crate::{
    analysis::Share,
    catalog::{Move, Value},
    input::has_text_mark,
    partizan::{self, Dyadic, Side},
    support::text::{joined, visible},
};

/// Text columns are sized from this many rows, so that a table can stream.
const MEASURED_ROWS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    Text,
    Csv,
    Json,
    Bfile,
    Latex,
    Markdown,
}

impl Format {
    /// What a table needs after its last row, to be well formed.
    pub fn closing(self) -> &'static str {
        match self {
            Self::Json => "\n]\n",
            Self::Latex => latex::CLOSING,
            Self::Text | Self::Csv | Self::Bfile | Self::Markdown => "",
        }
    }
}

#[derive(Clone, Copy)]
pub enum Cell<'a> {
    Text(&'a str),
    /// A computed value. It is no user's text, so CSV has it with no apostrophe, and it reads back.
    Written(&'a str),
    Partizan(&'a partizan::Value),
    Dyadic(&'a Dyadic),
    Number(u64),
    Signed(i64),
    /// The number at the start of a row of a grid.
    Heading(i64),
    Truth(bool),
    Moves(&'a [Move]),
    /// A value or a count, of any size.
    Value(&'a Value),
    Share(Share),
    Missing,
}

/// A winning move, as JSON has it.
#[derive(Serialize)]
pub(crate) struct MoveRecord<'a> {
    #[serde(rename = "move")]
    pub description: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Cow<'a, str>>,
    /// From 1.
    part: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<Side>,
}

impl<'a> MoveRecord<'a> {
    pub fn of(played: &'a Move) -> Self {
        Self {
            description: played.to_string(),
            to: played.to(),
            part: played.part() + 1,
            player: played.player(),
        }
    }
}

pub struct Rows<W: Write> {
    columns: Vec<String>,
    sink: Sink<W>,
}

enum Sink<W: Write> {
    /// `line` is the row in hand.
    Csv {
        out: W,
        line: Vec<u8>,
    },
    Json {
        out: W,
        is_empty: bool,
    },
    Text {
        out: W,
        held: Vec<Vec<String>>,
        widths: Option<Vec<usize>>,
    },
    Bfile(W),
    /// The head waits for the first row, which shows whether the table is a grid.
    Latex {
        out: W,
        is_empty: bool,
    },
    Markdown(W),
}

impl<W: Write> Rows<W> {
    /// Starts a table. Only the text form shows the title, and LaTeX and a b-file as a comment.
    pub fn new(mut out: W, format: Format, title: &str, columns: &[&str]) -> io::Result<Self> {
        let names: Vec<String> = columns.iter().map(|&name| name.to_owned()).collect();
        let sink = match format {
            Format::Csv => {
                writeln!(out, "{}", columns.join(","))?;
                Sink::Csv { out, line: Vec::new() }
            }
            Format::Json => Sink::Json { out, is_empty: true },
            Format::Text => {
                writeln!(out, "{title}{}", if title.is_empty() { "" } else { "\n" })?;
                Sink::Text { out, held: vec![names.clone()], widths: None }
            }
            Format::Bfile => {
                if !title.is_empty() {
                    writeln!(out, "# {title}")?;
                }
                Sink::Bfile(out)
            }
            Format::Latex => {
                latex::write_title(&mut out, title)?;
                Sink::Latex { out, is_empty: true }
            }
            Format::Markdown => {
                markdown::write_head(&mut out, &names)?;
                Sink::Markdown(out)
            }
        };
        Ok(Self { columns: names, sink })
    }

    /// Writes a row. Cells past the last column are left out.
    pub fn write(&mut self, cells: &[Cell<'_>]) -> io::Result<()> {
        let cells = &cells[..self.columns.len()];
        let mut digits = itoa::Buffer::new();
        match &mut self.sink {
            Sink::Csv { out, line } => write_csv(out, line, cells),
            Sink::Json { out, is_empty } => {
                out.write_all(if std::mem::take(is_empty) { b"[\n" } else { b",\n" })?;
                for (index, (name, cell)) in self.columns.iter().zip(cells).enumerate() {
                    write!(out, "{}\"{name}\":", if index == 0 { "{" } else { "," })?;
                    cell.write_json(out)?;
                }
                out.write_all(b"}")
            }
            Sink::Text { out, held, widths } => {
                held.push(
                    cells
                        .iter()
                        .map(|cell| visible(&cell.text(&mut digits)).into_owned())
                        .collect(),
                );
                if widths.is_some() || held.len() > MEASURED_ROWS {
                    write_aligned(out, held, widths)?;
                }
                Ok(())
            }
            Sink::Bfile(out) => writeln!(
                out,
                "{} {}",
                cells[0].text(&mut digits),
                cells[1].text(&mut itoa::Buffer::new())
            ),
            Sink::Latex { out, is_empty } => {
                if std::mem::take(is_empty) {
                    latex::write_head(out, &self.columns, matches!(cells, [Cell::Heading(_), ..]))?;
                }
                latex::write_row(out, &texts(cells))
            }
            Sink::Markdown(out) => markdown::write_row(out, &texts(cells)),
        }
    }

    /// What the rows are written to.
    pub fn sink(&mut self) -> &mut W {
        match &mut self.sink {
            Sink::Csv { out, .. }
            | Sink::Json { out, .. }
            | Sink::Text { out, .. }
            | Sink::Latex { out, .. }
            | Sink::Markdown(out)
            | Sink::Bfile(out) => out,
        }
    }

    /// The number of rows that wait for the columns to be sized.
    pub fn held_back(&self) -> u64 {
        match &self.sink {
            Sink::Text { held, .. } => held.len().saturating_sub(1) as u64,
            _ => 0,
        }
    }

    pub fn finish(self) -> io::Result<W> {
        match self.sink {
            Sink::Json { mut out, is_empty } => {
                out.write_all(if is_empty { b"[]\n" } else { b"\n]\n" }).map(|()| out)
            }
            Sink::Text { mut out, mut held, mut widths } => {
                write_aligned(&mut out, &mut held, &mut widths).map(|()| out)
            }
            Sink::Latex { mut out, is_empty } => {
                if is_empty {
                    latex::write_head(&mut out, &self.columns, false)?;
                }
                out.write_all(latex::CLOSING.as_bytes()).map(|()| out)
            }
            Sink::Csv { out, .. } | Sink::Markdown(out) | Sink::Bfile(out) => Ok(out),
        }
    }
}

fn texts(cells: &[Cell<'_>]) -> Vec<String> {
    cells.iter().map(|cell| cell.text(&mut itoa::Buffer::new()).into_owned()).collect()
}

fn write_csv(out: &mut impl Write, line: &mut Vec<u8>, cells: &[Cell<'_>]) -> io::Result<()> {
    // Nearly all rows are short words and small numbers, and writing those directly doubles the
    // speed of a table.
    const LONGEST_COPIED: usize = 1000;
    let mut digits = itoa::Buffer::new();
    line.clear();
    for cell in cells {
        let text = match *cell {
            Cell::Text(text) if text.len() < LONGEST_COPIED && is_plain(text) => text,
            Cell::Number(number) => digits.format(number),
            Cell::Signed(number) | Cell::Heading(number) => digits.format(number),
            Cell::Value(value) => match value.to_u64() {
                Some(small) => digits.format(small),
                None => return write_any_csv(out, cells),
            },
            _ => return write_any_csv(out, cells),
        };
        text.bytes().for_each(|byte| line.push(byte));
        line.push(b',');
    }
    line.pop();
    line.push(b'\n');
    out.write_all(line)
}

/// Whether text needs no quotes.
pub(crate) fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() | (byte == b'.'))
}

fn write_any_csv(out: &mut impl Write, cells: &[Cell<'_>]) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for (index, cell) in cells.iter().enumerate() {
        let text = cell.text(&mut digits);
        if matches!(cell, Cell::Text(_)) && (is_formula(&text) || has_text_mark(&text)) {
            write_field(out, &format!("'{text}"))?;
        } else {
            write_field(out, &text)?;
        }
        out.write_all(if index + 1 < cells.len() { b"," } else { b"\n" })?;
    }
    Ok(())
}

/// A position may have 10^8 digits, so it is not copied unless it must be.
fn write_field(out: &mut impl Write, text: &str) -> io::Result<()> {
    let is_special = |byte: &u8| matches!(byte, b',' | b'"' | b'\n' | b'\r');
    // A whole chunk is tested at once, which the compiler does in vectors.
    let has_special =
        |chunk: &[u8]| chunk.iter().fold(false, |found, byte| found | is_special(byte));
    // Without quotes, a row that starts with `#` would be a comment.
    match text.starts_with('#') || text.as_bytes().chunks(256).any(has_special) {
        true => write!(out, "\"{}\"", text.replace('"', "\"\"")),
        false => out.write_all(text.as_bytes()),
    }
}

fn write_aligned(
    out: &mut impl Write,
    rows: &mut Vec<Vec<String>>,
    widths: &mut Option<Vec<usize>>,
) -> io::Result<()> {
    const WIDEST: usize = 80;
    let widths = widths.get_or_insert_with(|| {
        let width =
            |column: usize| rows.iter().map(|row| row[column].chars().count().min(WIDEST)).max();
        (0..rows[0].len()).filter_map(width).collect()
    });
    for row in rows.drain(..) {
        let cells = row.iter().zip(&*widths).map(|(cell, &width)| format!("{cell:>width$}"));
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}

/// Whether a spreadsheet would run this text. A leading apostrophe stops it, and `input` takes
/// the apostrophe off again.
fn is_formula(text: &str) -> bool {
    match text.as_bytes() {
        [b'-', rest @ ..] => !rest.iter().all(|b| b.is_ascii_digit() || b",-".contains(b)),
        [b'=' | b'+' | b'@' | b'\t' | b'\r', _, ..] => true,
        _ => false,
    }
}

impl<'a> Cell<'a> {
    #[inline]
    fn text<'b>(self, digits: &'b mut itoa::Buffer) -> Cow<'b, str>
    where
        'a: 'b,
    {
        match self {
            Self::Text(text) | Self::Written(text) => text.into(),
            Self::Number(number) => digits.format(number).into(),
            Self::Signed(number) | Self::Heading(number) => digits.format(number).into(),
            Self::Truth(truth) => truth.to_string().into(),
            Self::Moves(moves) => {
                let with_player = |each: &Move| match each.player() {
                    Some(side) => format!("{side}: {each}"),
                    None => each.to_string(),
                };
                joined(moves.iter().map(with_player), "; ").into()
            }
            Self::Value(value) => match value.to_u64() {
                Some(small) => digits.format(small).into(),
                None => value.to_string().into(),
            },
            Self::Partizan(value) => value.to_string().into(),
            Self::Dyadic(number) => number.to_string().into(),
            Self::Share(share) => share.to_string().into(),
            Self::Missing => "".into(),
        }
    }

    fn write_json(self, out: &mut impl Write) -> io::Result<()> {
        Ok(match self {
            Self::Text(text) | Self::Written(text) => serde_json::to_writer(out, text),
            Self::Number(number) => serde_json::to_writer(out, &Value::from(number)),
            Self::Signed(number) if number.unsigned_abs() < 1 << 53 => {
                serde_json::to_writer(out, &number)
            }
            Self::Signed(number) => serde_json::to_writer(out, &number.to_string()),
            Self::Heading(number) => return Self::Signed(number).write_json(out),
            Self::Truth(truth) => serde_json::to_writer(out, &truth),
            Self::Moves(moves) => {
                serde_json::to_writer(out, &Vec::from_iter(moves.iter().map(MoveRecord::of)))
            }
            Self::Value(value) => serde_json::to_writer(out, value),
            Self::Partizan(value) => serde_json::to_writer(out, value),
            Self::Dyadic(number) => serde_json::to_writer(out, &number.to_string()),
            Self::Missing => return out.write_all(b"null"),
            // JSON's numbers have no smallest size, though a float does.
            Self::Share(share) => return write!(out, "{share}"),
        }?)
    }
}
