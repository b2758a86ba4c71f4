//! Finds the amounts in a list or a table.

use std::io::{self, Write};

use thetalab_sheet::internal::Decimal;
use thetalab_sheet::{Cell, DecimalMark, Error, Row, Sheet, Table};

use super::ledger::Ledger;
use crate::console;
use crate::failure::Failure;

/// Among several columns of numbers, one with such a name is taken without being asked for.
const AMOUNT_NAMES: [&str; 11] = [
    "amount", "price", "value", "total", "sum", "cost", "weight", "balance", "betrag", "montant",
    "importe",
];
const TOTAL_LABELS: [&str; 7] =
    ["total", "totals", "subtotal", "grand total", "sum", "summe", "gesamt"];
/// A column's kind is judged from this many rows.
const SAMPLE_ROWS: usize = 200;

/// One item a line.
pub fn write(items: &[i128], out: &mut dyn Write) -> io::Result<()> {
    items.iter().try_for_each(|item| writeln!(out, "{item}"))
}

pub fn read(text: &str, column: Option<&str>) -> Result<Ledger, Failure> {
    find_amounts(text, column).inspect(|ledger| ledger.skipped.iter().for_each(console::note))
}

fn find_amounts(text: &str, column: Option<&str>) -> Result<Ledger, Failure> {
    let sheet = Sheet::new(text);
    match column {
        Some(name) => read_column(sheet, name),
        None => read_unprompted(sheet),
    }
}

fn read_column(sheet: Sheet, name: &str) -> Result<Ledger, Failure> {
    // A lone column has no separator, so a comma or a space in it must not be taken for one.
    let is_heading = |title: &Row| Cell::new(title.text()).is(name);
    if sheet.list().is_ok_and(|list| list.title().is_some_and(is_heading)) {
        return read_list(sheet);
    }
    // A number too large for a position, like 2024, is a name.
    let position = name.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let exists =
        |&column: &usize| sheet.rows().flatten().take(SAMPLE_ROWS).any(|row| column < row.width());
    if let Some(column) = position.filter(exists) {
        return match sheet.any_table() {
            Ok(table) if !is_data(sheet, table.header(), column) => read_table(&table, column),
            _ => read_headerless(sheet, column),
        };
    }
    let table = sheet.table(&[&[name]])?;
    read_table(&table, table.column(&[name])?)
}

fn read_unprompted(sheet: Sheet) -> Result<Ledger, Failure> {
    if let Ok(table) = sheet.any_table()
        && table.header().width() > 1
    {
        let rows = table.rows().take(SAMPLE_ROWS).collect::<Result<Vec<_>, _>>()?;
        if rows.is_empty() || rows.iter().any(|row| row.width() > 1) {
            let column = choose_column(&table, &rows)?;
            if !is_data(sheet, table.header(), column) {
                return read_table(&table, column);
            }
        }
    }
    // Rows like `A-1,99.50` under no header: one column of numbers, and words in the others.
    let top = sheet.grid(Cell::is_number).and_then(|grid| grid.rows().take(SAMPLE_ROWS).collect());
    let rows: Vec<Row> = top.unwrap_or_default();
    let is_words = |column| rows.iter().all(|row| !row.cell(column).is_number());
    let width = rows.first().map_or(0, Row::width);
    match (0..width).filter(|&column| !is_words(column)).collect::<Vec<_>>()[..] {
        [column] if width > 1 && rows.len() > 1 && !is_numbering(&rows, column) => {
            read_list(sheet).or_else(|_| read_headerless(sheet, column))
        }
        _ => read_list(sheet),
    }
    .map_err(|failure| wider_than_header(sheet).map_or(failure, Failure::from))
}

/// Where most rows have a stray comma, the header is taken for a title. The first of them is at fault.
fn wider_than_header(sheet: Sheet) -> Option<Error> {
    let is_header = |row: &Row| row.width() > 1 && !row.cells().any(Cell::is_number);
    let table = sheet.table_where(|row| is_header(row) && row.text().contains(','))?;
    let first = sheet.rows().flatten().find(|row| row.line() > table.header().line())?;
    table.rows().take(SAMPLE_ROWS).find_map(Result::err).filter(|_| !first.cell(0).is_number())
}

/// Whether a supposed header is a row of data with a slip in it, as the row just above shows.
fn is_data(sheet: Sheet, header: &Row, column: usize) -> bool {
    let above = sheet.rows().flatten().take_while(|row| row.line() < header.line()).last();
    let is_alike = |row: Row| {
        row.line() + 1 == header.line()
            && row.width() == header.width()
            && row.cell(column).is_number()
    };
    above.is_some_and(is_alike) && !AMOUNT_NAMES.iter().any(|name| header.cell(column).is(name))
}

fn choose_column(table: &Table, rows: &[Row]) -> Result<usize, Error> {
    let header = table.header();
    let has_numbers = |&column: &usize| {
        2 * rows.iter().filter(|row| row.cell(column).is_number()).count() >= rows.len()
    };
    let is_marked = rows.iter().all(|row| row.cell(0).text().ends_with('.'));
    let first = usize::from(is_marked && is_numbering(rows, 0));
    let numeric: Vec<usize> = (first..header.width()).filter(has_numbers).collect();
    let named: Vec<usize> =
        AMOUNT_NAMES.iter().filter_map(|name| table.column(&[name]).ok()).collect();
    let both: Vec<usize> =
        numeric.iter().copied().filter(|column| named.contains(column)).collect();
    match (&both[..], &named[..], &numeric[..]) {
        (&[column], _, _) | ([], &[column], _) => Ok(column),
        ([], [], &[column]) if !is_numbering(rows, column) => Ok(column),
        (_, _, [] | [_]) => {
            Err(header.error("has no clear column of amounts; name one with --column"))
        }
        _ => {
            let names: Vec<_> =
                numeric.iter().take(10).map(|&it| format!("'{}'", header.cell(it))).collect();
            let names = names.join(", ");
            Err(header.error(format!(
                "has several columns of numbers ({names}); choose one with --column"
            )))
        }
    }
}

/// Whether a column is the first, and only counts the rows.
fn is_numbering(rows: &[Row], column: usize) -> bool {
    let counts = |(number, row): (i64, &Row)| row.cell(0).integer(DecimalMark::Point) == Ok(number);
    column == 0 && rows.len() >= 3 && (1..).zip(rows).all(counts)
}

fn read_list(sheet: Sheet) -> Result<Ledger, Failure> {
    let list = sheet.list()?;
    let mark = list.decimal_mark()?;
    // Below a line that names the amounts, a word is a slip and not one more title.
    let title_line = list.title().map_or(0, Row::line);
    let mut titles = sheet.rows().flatten().take_while(|row| row.line() <= title_line);
    let names_amounts = |row: Row| AMOUNT_NAMES.iter().any(|name| Cell::new(row.text()).is(name));
    if titles.any(names_amounts)
        && let Some(slip) = titles.next()
    {
        return Err(slip.error("is not a number; correct it or remove it").into());
    }
    let heading = list.title().map(|title| Cell::new(title.text()).to_string());
    let mut ledger = Ledger { heading, skipped: list.skipped(), ..Ledger::default() };
    for cell in list.cells() {
        ledger.push(cell?, mark, String::new())?;
    }
    Ok(ledger)
}

fn read_table(table: &Table, column: usize) -> Result<Ledger, Failure> {
    let commas = |row: &Row| row.text().matches(',').count();
    let header_commas = commas(table.header());
    let rows = table.rows().map(|row| {
        // The thousands of `1,200.50` fit under the header if the last column is empty.
        let row = row?;
        if header_commas > 0 && is_cut_at_thousands(&row, column) && commas(&row) > header_commas {
            let advice = "has a comma too many; put quotes around an amount that has one";
            return Err(row.error(advice));
        }
        Ok(row)
    });
    let ledger = read_rows(rows, column, table.decimal_mark(column)?)?;
    let heading = Some(table.header().cell(column).to_string());
    Ok(Ledger { heading, skipped: table.skipped(), ..ledger })
}

fn is_cut_at_thousands(row: &Row, column: usize) -> bool {
    let (amount, next) = (row.cell(column).text(), row.cell(column + 1));
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let is_start = !amount.contains('.') && digits(amount.trim_start_matches(['-', '$'])) <= 3;
    let is_rest = digits(next.text()) == 3 && next.is_number();
    is_start && is_rest && row.text().ends_with(',') && !row.text().contains('"')
}

fn read_headerless(sheet: Sheet, column: usize) -> Result<Ledger, Failure> {
    let grid = sheet.grid(Cell::is_number)?;
    let ledger = read_rows(grid.rows(), column, grid.decimal_mark()?)?;
    Ok(Ledger { skipped: grid.skipped(), ..ledger })
}

fn read_rows<'a>(
    rows: impl Iterator<Item = Result<Row<'a>, Error>>,
    column: usize,
    mark: DecimalMark,
) -> Result<Ledger, Failure> {
    let mut ledger = Ledger::default();
    let mut sums = RunningSums::new();
    let (label_column, mut labelled_above) = (usize::from(column == 0), 0);
    for row in rows {
        let row = row?;
        let cell = row.cell(column);
        let others = || row.cells().filter(|other| other.column() != column && !other.is_empty());
        let amount = cell.decimal(mark)?;
        let says_total = others().any(|other| TOTAL_LABELS.iter().any(|label| other.is(label)));
        let is_labelled = !row.cell(label_column).is_empty();
        let lacks_label = !is_labelled && labelled_above >= 2;
        if sums.is_made(amount) && (says_total || hints_at_total(others(), lacks_label)) {
            ledger.totals_lines.push(row.line());
            sums.start_section();
        } else if says_total {
            let above = sums.section.map_or_else(|| "more".into(), |sum| sum.to_string());
            return Err(row.error(format!(
                "looks like a totals row, but the amounts above it add up to {above}; remove it, or \
                 reword it if it is an item"
            )).into());
        } else {
            let label: Vec<String> = others().map(|other| other.to_string()).collect();
            ledger.push(cell, mark, label.join("  "))?;
            sums.add(amount);
            labelled_above = if is_labelled { labelled_above + 1 } else { 0 };
        }
    }
    Ok(ledger)
}

/// `Total for May`, or no label and no words below rows that are labelled. Only the sum can confirm it.
fn hints_at_total<'a>(others: impl Iterator<Item = Cell<'a>>, lacks_label: bool) -> bool {
    let mut words = others.filter(|other| !other.is_number()).peekable();
    let is_total = |word: &str| TOTAL_LABELS.iter().any(|label| Cell::new(word).is(label));
    match words.peek() {
        None => lacks_label,
        Some(_) => words.any(|cell| cell.text().split_whitespace().any(is_total)),
    }
}

/// The sum of all amounts so far, and of those since the last totals row; `None` once too large.
struct RunningSums {
    all: Option<Decimal>,
    section: Option<Decimal>,
}

impl RunningSums {
    const ZERO: Option<Decimal> = Some(Decimal { units: 0, scale: 0 });

    fn new() -> Self {
        Self { all: Self::ZERO, section: Self::ZERO }
    }

    fn start_section(&mut self) {
        self.section = Self::ZERO;
    }

    fn add(&mut self, amount: Decimal) {
        for sum in [&mut self.all, &mut self.section] {
            *sum = sum.and_then(|sum| sum.checked_add(amount));
        }
    }

    fn is_made(&self, amount: Decimal) -> bool {
        let is_amount = |sum: Decimal| amount.units_at(sum.scale) == Some(sum.units);
        [self.all, self.section].into_iter().flatten().any(is_amount)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn amounts(text: &str, column: Option<&str>) -> String {
        match find_amounts(text, column) {
            Ok(ledger) => {
                Vec::from_iter(ledger.entries.iter().map(|it| it.amount.to_string())).join(" ")
            }
            Err(failure) => format!("{failure:?}"),
        }
    }

    #[test]
    fn the_amounts_are_found_in_any_layout() {
        for (text, column) in [
            ("12.5 3 -4", None),
            ("Open invoices\n12.50\n3\n(4)\n", None),
            ("Unit price\n12,50\n3,00\n-4\n", Some("unit price")),
            ("Amount\n12,50\n3,00\n-4,00\n", None),
            ("no,Amount (EUR)\n1,12.5\n2,3\n3,-4\n", None),
            ("who;owes\nAl;12,5\nBo;3\nCy;-4\n;11,5\n", None),
            ("a,12.5\nb,3\nc,-4\nTotal:,11.5\n", None),
            ("1,12.5\n2,3\n3,-4\n", Some("2")),
            ("1. 12.5\n2. 3\n3. -4\n", None),
            ("Open bills\n1) 12.5\n2) 3\n3) -4\n", None),
            ("My bills\n1. 12.5\n2. 3\n3. -4\n", None),
            ("id,net,tax\n1,12.5,0\n2,3,0\n3,-4,0\n", Some("2")),
            ("who,2023,2024\na,0,12.5\nb,0,3\nc,0,-4\n", Some("2024")),
            (
                "who,x\nTotal Oil,12.5\nb,3\nTotal for May,15.5\nc,-4\nSubtotal,-4\nTOTAL,11.5\n",
                None,
            ),
        ] {
            assert_eq!(amounts(text, column), "12.5 3 -4", "{text}");
        }
        assert_eq!(amounts("1\n2\n3\n", None), "1 2 3");
        assert_eq!(amounts("id,amount\nA-1,1\nA-2,2\n1003,3\n", None), "1 2 3");
        assert_eq!(amounts("id,amount\n1001,1\n1002,2\n,3\n", None), "1 2");
        assert_eq!(amounts("id,amount\n", None), "");
    }

    #[test]
    fn doubt_is_refused_with_its_cause() {
        for (text, column, expected) in [
            ("3\nfive\n6\n", None, "line 2: 'five'"),
            ("3 five 6\n", None, "line 1: 'five'"),
            ("a,1\nb,five\nc,3\nd,4\n", None, "line 2: 'five'"),
            ("id,amount\n1,five\n2,six\n", None, "line 2: 'five'"),
            ("id,amount\na,n/a\nb,2\nc,3\n", None, "line 2: 'n/a'"),
            ("name,amount\nAcme,1,200.50\nBolt,310.25\n", None, "line 2: 'Acme,1,200.50'"),
            ("who,owes\nAcme,1,200.50\nBolt,2,310\n", None, "line 2: 'Acme,1,200.50'"),
            ("who,amount,note\nAcme,3,\nBolt,1,200.50,\n", None, "line 3: 'Bolt,1,200.50,'"),
            ("no,item\n1,rent\n2,food\n3,gas\n", None, "no clear column"),
            ("Amount\nfive\n2\n3\n", None, "line 2: 'five'"),
            ("net,tax\n1,2\n3,4\n", None, "('net', 'tax'); choose one with --column"),
            ("id,amount\n1,2\n", Some("amont"), "did you mean 'amount'?"),
            ("id,amount\na,2\nb,3\nTotal,6\n", None, "line 4: 'Total,6' looks like a totals row"),
        ] {
            let message = amounts(text, column);
            assert!(message.replace('\\', "").contains(expected), "{message}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        #[test]
        fn no_text_causes_a_panic(
            text in "(amount|total|[0-9]{1,3}|[0-9]{37}|e-?3[0-9]|[-,;.\" \t(]|\n|\\PC){0,24}",
            column in prop::option::of("amount|[0-3]|"),
        ) {
            if let Ok(ledger) = find_amounts(&text, column.as_deref())
                && let Ok((instance, _)) = ledger.instance(ledger.read_target(&text).ok())
            {
                prop_assert_eq!(instance.items().len(), ledger.entries.len());
            }
        }
    }
}
