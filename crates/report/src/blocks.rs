//! The parts of a page, whatever its format.

use thetalab_results::ClaimResult;

use crate::scene::Scene;
use crate::text::Text;

pub(crate) enum Block<'a> {
    /// A level from 2, for a chapter, down.
    Heading(usize, Text),
    /// The heading of a claim's evidence, which the verdict table links to.
    Claim(&'a ClaimResult),
    Paragraph(Text),
    Commands(Vec<String>),
    Table(Table),
    Figure(Figure),
    /// Blocks that stay together, side by side with other cards where there is room.
    Card(Vec<Block<'a>>),
}

pub(crate) struct Table {
    pub caption: Text,
    pub header: Vec<Text>,
    pub rows: Vec<Vec<Text>>,
}

pub(crate) struct Figure {
    /// The stem of its files in `plots/`.
    pub name: String,
    /// What it shows, for a reader who cannot see it.
    pub description: String,
    pub caption: Text,
    pub scene: Scene,
}

impl Table {
    /// The table, unless it has no rows.
    pub fn new(
        caption: &str,
        header: impl IntoIterator<Item: AsRef<str>>,
        rows: Vec<Vec<Text>>,
    ) -> Option<Self> {
        let (caption, header) =
            (Text::plain(caption), header.into_iter().map(Text::plain).collect());
        (!rows.is_empty()).then_some(Self { caption, header, rows })
    }

    /// The same as a part of a page.
    pub fn block<'a>(
        caption: &str,
        header: impl IntoIterator<Item: AsRef<str>>,
        rows: Vec<Vec<Text>>,
    ) -> Option<Block<'a>> {
        Self::new(caption, header, rows).map(Block::Table)
    }

    /// Whether a column holds quantities, which are set flush right.
    pub fn is_numeric(&self, column: usize) -> bool {
        let cells = self.rows.iter().filter_map(|row| row.get(column)).map(Text::flat);
        let mut cells = cells.filter(|cell| !matches!(cell.as_str(), "" | "-" | "–")).peekable();
        let is_quantity = |cell: String| {
            cell.trim_start_matches(['-', '−', '+']).starts_with(|c: char| c.is_ascii_digit())
                && cell.chars().count() <= 20
        };
        cells.peek().is_some() && cells.all(is_quantity)
    }
}
