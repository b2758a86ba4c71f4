//! The tables of results for a paper. Each fits one column of two, and needs no package.

use super::{Column, Group, MISSING, ResultsTable};
use crate::scene::font;
use crate::text::Text;
use crate::verdicts::latex::document;
use crate::verdicts::tex::escape;

/// Widths are in hundredths of the size of the letters. They are taken in the built-in font, which is
/// a little wider than LaTeX's.
const EM: i32 = 100;

/// One column of a two-column paper, in letters of 8 points.
const LINE: i32 = 30 * EM;

/// The space between two columns, which is twice `\tabcolsep`.
const GUTTER: i32 = EM;

/// A name of more letters than this is broken over several lines.
const LONGEST_LINE: usize = 14;

/// A document that loads booktabs gets its rules.
const SETTINGS: &str = r"\footnotesize\setlength{\tabcolsep}{0.5em}\renewcommand{\arraystretch}{1.15}
\providecommand{\toprule}{\hline}\providecommand{\midrule}{\hline}\providecommand{\bottomrule}{\hline}
";

/// Some of a group's columns, under its heading.
#[derive(Clone, Copy)]
struct Part<'a> {
    heading: &'a Text,
    columns: &'a [Column],
}

/// A lone table has no title, since its author gives it a caption.
pub(crate) fn encode(tables: &[ResultsTable]) -> String {
    let mut body = SETTINGS.to_owned();
    for (index, table) in tables.iter().enumerate() {
        let title = text(&table.title);
        body += &format!("\n% {title}. {}\n", escape(&table.note));
        for (number, parts) in panels(table).iter().enumerate() {
            if index + number > 0 {
                body += "\\medskip\n";
            }
            if number == 0 && tables.len() > 1 {
                body +=
                    &format!("{{\\centering\\textit{{{title}}}\\par}}\\nopagebreak\\smallskip\n");
            }
            body += &tabular(&table.sizes, parts);
        }
    }
    if tables.is_empty() {
        body += "Nothing was measured at these sizes.\\par\n";
    }
    document("The measured values.", &body)
}

/// What goes into each `tabular`: all of the table if that fits, or else an even share of one group.
fn panels(table: &ResultsTable) -> Vec<Vec<Part<'_>>> {
    let room = LINE + GUTTER - width(&table.sizes);
    let groups = [&table.values, &table.ratios].into_iter().filter(|it| !it.columns.is_empty());
    let whole = groups.map(|Group { heading, columns }| Part { heading, columns });
    if whole.clone().map(|part| width(part.columns)).sum::<i32>() <= room {
        return vec![whole.collect()];
    }
    let mut panels = Vec::new();
    for Part { heading, columns } in whole {
        let mut shares = (1..=columns.len()).map(|count| columns.len().div_ceil(count));
        let share = shares.find(|&share| columns.chunks(share).all(|it| width(it) <= room));
        panels.extend(
            columns.chunks(share.unwrap_or(1)).map(|columns| vec![Part { heading, columns }]),
        );
    }
    panels
}

/// With a gutter after each column.
fn width(columns: &[Column]) -> i32 {
    let own = |Column { name, cells }: &Column| {
        let all = lines(name, LONGEST_LINE).into_iter().chain(cells.iter().map(Text::plain));
        all.map(|it| font::width(&it, EM)).max().unwrap_or(0) + GUTTER
    };
    columns.iter().map(own).sum()
}

fn tabular(sizes: &[Column], parts: &[Part]) -> String {
    let mut headings = vec![String::new(); sizes.len()];
    let mut rules = String::new();
    // An empty column parts the groups, and so the rules under their headings.
    let mut columns = Vec::from_iter(sizes.iter().map(Some));
    for (index, part) in parts.iter().enumerate() {
        if index > 0 {
            columns.push(None);
            headings.push(String::new());
        }
        // A letter is about half as wide as it is high.
        let letters = (width(part.columns) / (EM / 2)) as usize;
        let heading = stacked(&lines(part.heading, letters.max(LONGEST_LINE)), 'c');
        headings.push(format!(r"\multicolumn{{{}}}{{c}}{{{heading}}}", part.columns.len()));
        rules +=
            &format!(r"\cline{{{}-{}}}", columns.len() + 1, columns.len() + part.columns.len());
        columns.extend(part.columns.iter().map(Some));
    }
    let row = |cell: &dyn Fn(&Column) -> String| {
        Vec::from_iter(columns.iter().map(|it| it.map(cell).unwrap_or_default())).join(" & ")
            + " \\\\\n"
    };
    let layout =
        String::from_iter(columns.iter().map(|it| if it.is_some() { "r" } else { "@{}c" }));
    let names = row(&|column| stacked(&lines(&column.name, LONGEST_LINE), 'r'));
    let rows =
        String::from_iter((0..sizes[0].cells.len()).map(|at| row(&|it| cell(&it.cells[at]))));
    format!(
        "\\centerline{{\\begin{{tabular}}{{@{{}}{layout}@{{}}}}\n\\toprule\n{} \\\\ {rules}\n\
         {names}\\midrule\n{rows}\\bottomrule\n\\end{{tabular}}}}\n",
        headings.join(" & ")
    )
}

/// A number with its unit, which a thin space holds to it.
fn cell(value: &str) -> String {
    if value == MISSING { "--".to_owned() } else { escape(value).replace(' ', r"\,") }
}

/// A name in lines of so many letters. One with an exponent is left whole.
fn lines(name: &Text, letters: usize) -> Vec<Text> {
    match &name.0[..] {
        [run] => textwrap::wrap(&run.text, letters).iter().map(Text::plain).collect(),
        _ => vec![name.clone()],
    }
}

/// Braces keep a line that starts with `[` or `*` from being read as part of the `\\` before it.
fn stacked(lines: &[Text], alignment: char) -> String {
    let lines = Vec::from_iter(lines.iter().map(|line| format!("{{{}}}", text(line))));
    match &lines[..] {
        [only] => only.clone(),
        _ => format!(
            r"\begin{{tabular}}[b]{{@{{}}{alignment}@{{}}}}{}\end{{tabular}}",
            lines.join(r"\\")
        ),
    }
}

/// A lone letter is a variable, and is set as one.
fn text(words: &Text) -> String {
    match words.flat().parse::<char>() {
        Ok(letter) if letter.is_ascii_alphabetic() => format!("${letter}$"),
        _ => words.write(escape, r"\textsuperscript{", "}"),
    }
}
