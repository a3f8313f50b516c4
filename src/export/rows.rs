//! A stream of rows as CSV, JSON, aligned text, LaTeX, Markdown or an OEIS b-file.

use super::{Cell, csv, latex, markdown};
use crate::{analysis::Computed, support::text::visible};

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

pub struct Rows {
    /// What has been written. It may be taken away between rows.
    pub(crate) out: Vec<u8>,
    format: Format,
    columns: Vec<String>,
    is_empty: bool,
    quoter: csv::Quoter,
    /// Rows of text that wait for the `widths` of their columns, after the head.
    held: Vec<Vec<String>>,
    widths: Option<Vec<usize>>,
}

impl Rows {
    /// Starts a table. Only the text form shows the title, and LaTeX as a comment, since the caption is
    /// for the author to write.
    pub fn new(format: Format, title: &str, columns: &[String]) -> Self {
        let mut rows = Self {
            out: Vec::new(),
            format,
            columns: columns.to_vec(),
            is_empty: true,
            quoter: csv::Quoter::new(),
            held: Vec::new(),
            widths: None,
        };
        match format {
            Format::Csv => {
                rows.write_csv(&Vec::from_iter(columns.iter().map(|name| Cell::Text(name))));
            }
            Format::Text => {
                rows.put(&format!("{title}\n{}", if title.is_empty() { "" } else { "\n" }));
                rows.held.push(columns.to_vec());
            }
            Format::Latex if !title.is_empty() => {
                rows.put(&format!("% {}\n", latex::escaped(title)))
            }
            Format::Markdown => rows.put(&markdown::head(columns)),
            Format::Json | Format::Bfile | Format::Latex => {}
        }
        rows
    }

    /// Writes a row. Cells past the last column are left out.
    pub fn write(&mut self, cells: &[Cell<'_>]) {
        let cells = &cells[..self.columns.len()];
        let is_first = std::mem::take(&mut self.is_empty);
        match self.format {
            Format::Csv => self.write_csv(cells),
            Format::Json => {
                self.put(if is_first { "[\n" } else { ",\n" });
                for (index, (name, cell)) in self.columns.iter().zip(cells).enumerate() {
                    for piece in [if index == 0 { "{\"" } else { ",\"" }, name, "\":"] {
                        self.out.extend_from_slice(piece.as_bytes());
                    }
                    cell.write_json(&mut self.out);
                }
                self.put("}");
            }
            Format::Text => {
                let shown =
                    |cell: &Cell<'_>| visible(&cell.text(&mut itoa::Buffer::new())).into_owned();
                self.held.push(cells.iter().map(shown).collect());
                if self.widths.is_some() || self.held.len() > MEASURED_ROWS {
                    self.write_aligned();
                }
            }
            Format::Bfile => {
                for (cell, end) in cells.iter().zip([" ", "\n"]) {
                    self.put(&cell.text(&mut itoa::Buffer::new()));
                    self.put(end);
                }
            }
            Format::Latex => {
                // Only the first row shows whether the table is a grid.
                if is_first {
                    self.put(&latex::head(&self.columns, matches!(cells, [Cell::Heading(_), ..])));
                }
                self.put(&latex::row(&texts(cells)));
            }
            Format::Markdown => self.put(&markdown::row(&texts(cells))),
        }
    }

    /// The number of rows that wait for the columns to be sized.
    pub(crate) fn held_back(&self) -> u64 {
        self.held.len().saturating_sub(1) as u64
    }

    pub fn finish(mut self) -> Vec<u8> {
        match self.format {
            Format::Json if self.is_empty => return b"[]\n".to_vec(),
            Format::Latex if self.is_empty => self.put(&latex::head(&self.columns, false)),
            Format::Text => self.write_aligned(),
            _ => {}
        }
        self.put(self.format.closing());
        self.out
    }

    fn put(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    fn write_csv(&mut self, cells: &[Cell<'_>]) {
        let Self { out, quoter, .. } = self;
        let mut digits = itoa::Buffer::new();
        for cell in cells {
            match *cell {
                Cell::Text(text) if csv::is_plainly_safe(text) => csv::plain(text, out),
                Cell::Number(number) => csv::number(number, out),
                Cell::Signed(number) => csv::plain(digits.format(number), out),
                Cell::Value(value) => match value.to_u64() {
                    Some(small) => csv::number(small, out),
                    None => quoter.cell(&value.to_string(), out),
                },
                Cell::Text(_)
                | Cell::Partizan(_)
                | Cell::Loopy(_)
                | Cell::Dyadic(_)
                | Cell::Computed(Computed::Fraction(..))
                | Cell::Moves(_) => {
                    quoter.text(&cell.text(&mut digits), out);
                }
                _ => quoter.cell(&cell.text(&mut digits), out),
            }
        }
        // The end of the line takes the place of the last comma.
        out.pop();
        out.push(b'\n');
    }

    fn write_aligned(&mut self) {
        const WIDEST: usize = 80;
        let Self { out, held, widths, .. } = self;
        let widths = widths.get_or_insert_with(|| {
            let width = |column: usize| {
                held.iter().map(|row| row[column].chars().count().min(WIDEST)).max()
            };
            (0..held[0].len()).filter_map(width).collect()
        });
        for row in held.drain(..) {
            let cells = row.iter().zip(&*widths).map(|(cell, &width)| format!("{cell:>width$}"));
            out.extend_from_slice(Vec::from_iter(cells).join("  ").trim_end().as_bytes());
            out.push(b'\n');
        }
    }
}

fn texts(cells: &[Cell<'_>]) -> Vec<String> {
    cells.iter().map(|cell| cell.text(&mut itoa::Buffer::new()).into_owned()).collect()
}
