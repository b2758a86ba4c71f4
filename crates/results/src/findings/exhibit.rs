//! Text, tables and charts as plain data. The report decides how they look.

use serde::{Deserialize, Serialize};

use super::picture::Picture;
use crate::metric::Unit;

/// One thing to show. All of its text is plain text, never markup.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Exhibit {
    /// A heading for the exhibits that follow.
    Heading(String),
    /// A paragraph.
    Text(String),
    /// Shell commands that a reader can run.
    Commands(Vec<String>),
    /// A table.
    Table(Table),
    /// A plot of curves.
    Chart(Chart),
    /// A drawing.
    Picture(Picture),
}

impl From<Table> for Exhibit {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

impl From<Chart> for Exhibit {
    fn from(chart: Chart) -> Self {
        Self::Chart(chart)
    }
}

impl From<Picture> for Exhibit {
    fn from(picture: Picture) -> Self {
        Self::Picture(picture)
    }
}

/// A table of text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Table {
    /// What the table shows.
    pub caption: String,
    /// The column names.
    pub header: Vec<String>,
    /// The cells, row by row.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// A table with no rows yet.
    pub fn new(caption: impl Into<String>, header: impl IntoIterator<Item: ToString>) -> Self {
        Self {
            caption: caption.into(),
            header: header.into_iter().map(|name| name.to_string()).collect(),
            rows: Vec::new(),
        }
    }

    /// Adds a row.
    pub fn push(&mut self, cells: impl IntoIterator<Item: ToString>) {
        self.rows.push(cells.into_iter().map(|cell| cell.to_string()).collect());
    }
}

/// Curves on one pair of axes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Chart {
    /// Names the plot's files, after the study's name.
    pub id: String,
    /// The title above the plot.
    pub title: String,
    /// How to read it, below the plot.
    pub caption: String,
    /// The horizontal axis.
    pub x: Axis,
    /// The vertical axis.
    pub y: Axis,
    /// A curve named like a variant gets that variant's colour and marker.
    pub curves: Vec<Curve>,
}

impl Chart {
    /// A chart with no curves yet.
    pub fn new(id: impl Into<String>, title: impl Into<String>, x: Axis, y: Axis) -> Self {
        Self {
            id: id.into(),
            title: title.into(),
            caption: String::new(),
            x,
            y,
            curves: Vec::new(),
        }
    }

    /// Says how to read the chart.
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// Adds a curve.
    pub fn curve(
        mut self,
        name: impl Into<String>,
        points: impl IntoIterator<Item: Into<Point>>,
    ) -> Self {
        let points = points.into_iter().map(Into::into).filter(Point::is_finite).collect();
        self.curves.push(Curve { name: name.into(), points });
        self
    }
}

/// One axis of a chart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Axis {
    /// What it measures.
    pub label: String,
    /// How its numbers are written.
    pub unit: Unit,
    /// How they are spaced.
    pub scale: Scale,
}

impl Axis {
    /// A logarithmic axis.
    pub fn log(label: impl Into<String>, unit: Unit) -> Self {
        Self { label: label.into(), unit, scale: Scale::Log }
    }

    /// A linear axis.
    pub fn linear(label: impl Into<String>, unit: Unit) -> Self {
        Self { label: label.into(), unit, scale: Scale::Linear }
    }
}

/// How an axis is spaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scale {
    /// Equal differences are equally far apart.
    Linear,
    /// Equal ratios are equally far apart.
    Log,
}

/// A named line through points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Curve {
    /// The name in the legend.
    pub name: String,
    /// The points, in the order in which the line joins them.
    pub points: Vec<Point>,
}

/// A point of a curve. `(x, y).into()` makes a bare one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Point {
    /// The horizontal position.
    pub x: f64,
    /// The vertical position.
    pub y: f64,
    /// The ends of its error bar.
    pub spread: Option<(f64, f64)>,
    /// A few characters to write beside it.
    pub label: Option<String>,
}

impl Point {
    /// Adds an error bar.
    pub fn spread(self, low: f64, high: f64) -> Self {
        Self { spread: (low.is_finite() && high.is_finite()).then_some((low, high)), ..self }
    }

    /// Adds a label.
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    fn is_finite(&self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y, spread: None, label: None }
    }
}
