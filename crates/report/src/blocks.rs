//! The parts of a page, whatever its format.

use thetalab_results::{ClaimResult, StudyResult};

use crate::scene::Scene;
use crate::text::Text;

pub(crate) enum Block<'a> {
    /// A level from 2 down. The page's navigation lists those of level 2.
    Heading(usize, Text),
    /// A study's question, its answer and its tally of verdicts.
    Answer(&'a StudyResult),
    Paragraph(Text),
    /// Lines of mathematics.
    Formula(Vec<Text>),
    Commands(Vec<String>),
    Table(Table),
    Figure(Figure),
    /// Blocks that open on demand, under a title.
    Fold(Text, Vec<Block<'a>>),
    /// A claim's verdict, which opens on its evidence.
    Claim(&'a ClaimResult, Vec<Block<'a>>),
}

impl<'a> Block<'a> {
    /// The fold, unless it would be empty.
    pub fn fold(title: Text, inner: Vec<Self>) -> Option<Self> {
        (!inner.is_empty()).then_some(Self::Fold(title, inner))
    }

    /// The figures here and in all folds below.
    pub fn figures(&self) -> Vec<&Figure> {
        match self {
            Self::Figure(figure) => vec![figure],
            Self::Fold(_, inner) | Self::Claim(_, inner) => {
                inner.iter().flat_map(Self::figures).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Takes the first figure that is wanted out of these blocks or their folds.
    pub fn take_figure(
        blocks: &mut Vec<Self>,
        is_wanted: &impl Fn(&Figure) -> bool,
    ) -> Option<Self> {
        (0..blocks.len()).find_map(|index| match &mut blocks[index] {
            Self::Figure(figure) if is_wanted(figure) => Some(blocks.remove(index)),
            Self::Fold(_, inner) => Self::take_figure(inner, is_wanted),
            _ => None,
        })
    }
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
            cell.trim_start_matches(['-', '−', '+', '>', '~', ' '])
                .starts_with(|c: char| c.is_ascii_digit())
                && cell.chars().count() <= 20
        };
        cells.peek().is_some() && cells.all(is_quantity)
    }
}
