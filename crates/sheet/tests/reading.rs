//! Files as people save them give the values of a clean one, or an error that names the cause.

use proptest::prelude::*;
use thetalab_sheet::DecimalMark::{Comma, Point};
use thetalab_sheet::{Cell, Error, Sheet, decode};

fn amounts(bytes: &[u8]) -> Result<String, Error> {
    let text = decode(bytes)?;
    let table = Sheet::new(&text).table(&[&["amount", "price"]])?;
    let column = table.column(&["amount", "price"])?;
    let mark = table.decimal_mark(column)?;
    joined(table.rows().map(|row| row?.cell(column).decimal(mark)))
}

fn list(text: &str) -> Result<String, Error> {
    let list = Sheet::new(text).list()?;
    let mark = list.decimal_mark()?;
    joined(list.cells().map(|cell| cell?.decimal(mark)))
}

fn grid(text: &str) -> Result<String, Error> {
    let grid = Sheet::new(text).grid(Cell::is_number)?;
    let mark = grid.decimal_mark()?;
    joined(grid.rows().map(|row| Ok(joined(row?.cells().map(|cell| cell.float(mark)))? + " /")))
}

fn joined<T: ToString>(values: impl Iterator<Item = Result<T, Error>>) -> Result<String, Error> {
    Ok(values.map(|value| Ok(value?.to_string())).collect::<Result<Vec<_>, _>>()?.join(" "))
}

#[track_caller]
fn assert_refused(result: Result<String, Error>, expected: &str) {
    let message = result.expect_err(expected).to_string();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn every_layout_of_a_table_gives_the_same_values() {
    for text in [
        "id,amount\na,1200.5\nb,-3\n",
        "\u{FEFF}Open invoices, May\r\n\r\nID;Amount (€)\r\na;1.200,50 €\r\n;\r\nb;(3,00)\r\n",
        "id,Price,\ra, \"$1,200.50\" ,\rb,−3,\r,,\r",
        "sep=;\nid;amount\na,b,c;1200.5\nd,e,f;3-",
        "# exported; today\nid\tAMOUNT\n#1\t1\u{A0}200,5\n// note\n#2\t-3\n",
        "```\n| id | **amount** |\n|---|--:|\n| a | 1'200.5 |\n| b | -3 |\n```\n",
        "id amount\na 1200,5\nb   -3,0\n",
        "Invoice no   Amount\nA 1 x        1200.5\nB            -3\n",
        "# id amount\n1 1.2005e3\n2 -3\n",
        "note,amount\n\"two\nlines; \"\"quoted\"\"\",1200.5\n5\" nail,-3\n",
        "tags,amount\na;b,1200.5\ntags,amount\nc;d,-3\n",
        "Run on (1 X 1000 MHz CPU )\nCaches:\n L1 64\n L2 64\nLoad: 0.00, 0.00\nname,amount,x\n\"a/1\",1200.5,\nb,-3,\n",
    ] {
        assert_eq!(amounts(text.as_bytes()).as_deref(), Ok("1200.5 -3"), "{text}");
    }
}

#[test]
fn every_encoding_gives_the_same_text() {
    let text = "café;12 €\n";
    for marked in [text.to_owned(), format!("\u{FEFF}{text}")] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = marked.encode_utf16().flat_map(order).collect();
            assert_eq!(decode(&bytes).unwrap(), text);
        }
    }
    assert_eq!(decode(b"caf\xE9;12 \x80\r").unwrap(), text);
    assert_refused(amounts(b"PK\x03\x04\x14\0"), ".xlsx");
    assert_refused(amounts(b"\x7FELF\x02\x01\x01\0\0\0\0\0"), "binary");
}

#[test]
fn a_legacy_encoding_is_told_by_words_and_not_by_the_signs_of_numbers() {
    use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
    for (encoding, text) in [
        (WINDOWS_1252, "amount\n£5\n¥20\n"),
        (WINDOWS_1252, "José,£5\nZoë,£7\n"),
        (WINDOWS_1252, "Müller;12,50\u{A0}€\nCafé;1\u{A0}200,00\u{A0}€\n"),
        (WINDOWS_1252, "Größe,time (µs)\n1,2 µs\n"),
        (WINDOWS_1252, "Betrag\n12,50 €\n7,25 €\n3,00 €\n"),
        (WINDOWS_1252, "n;time\n1;2 µs\n2;4 µs\n"),
        (WINDOWS_1252, "1\u{A0}200,50\n2\u{A0}300,00\n"),
        (WINDOWS_1251, "название,n\nсортировка пузырьком,1000\n"),
        (WINDOWS_1250, "název;částka\nžluťoučký kůň;5\n"),
    ] {
        assert_eq!(decode(&encoding.encode(text).0).unwrap(), text);
    }
}

#[test]
fn a_table_error_names_line_value_and_cause() {
    for (text, expected) in [
        ("id;amount\na;5\nb;1,200\n", "line 3: '1,200' is ambiguous; write 1200 or 1,2000"),
        ("id;amount\na;1.200\n", "'1.200' is ambiguous"),
        ("id;amount\na;1.5\nb;2,5\n", "line 3: '2,5' does not fit the decimal point"),
        ("id,amount\na,1,200.50\n", "line 2: 'a,1,200.50' has 3 fields where 2"),
        ("id,amount\n\"a\nb\",1\nc,five\n", "line 4: 'five' is not a number"),
        ("id,amount\na,\n", "line 2: column 2 is empty"),
        ("id,amount\n\"a,1\nb,2\n", "line 2: '\"a' opens a quote"),
        ("id,amount\n\"a,1\n\"b\",2\n", "line 2: '\"a' opens a quote"),
        (
            "Title\nid,amuont\na,1\n",
            "line 2: 'id,amuont' has no column 'amount'; did you mean 'amuont'?",
        ),
        ("amount,Amount\n1,2\n", "more than one column"),
        ("1,2\n3,4\n", "add a header"),
    ] {
        assert_refused(amounts(text.as_bytes()), expected);
    }
}

#[test]
fn other_columns_settle_a_decimal_mark() {
    assert_eq!(amounts(b"amount;tax\n1,200;0.5\n").unwrap(), "1200");
    assert_eq!(amounts(b"amount;tax\n1.200;0,5\n").unwrap(), "1200");
    assert_eq!(amounts(b"amount,tax\n1.200,5\n").unwrap(), "1.2");
}

#[test]
fn a_header_is_found_without_knowing_its_names() {
    for (text, line) in [
        ("a,b\n1,2\n", 1),
        ("id,cost\nx,about 5\ny,2\n", 1),
        ("id cost\nx five\ny 2\n", 1),
        (",cost\nx,NaN\ny,2\n", 1),
        ("Customer,Ames\n\nid,cost\nx,1\n", 3),
        ("Report,\nYear,2024\nwho,what,cost\nx,y,1\nz,w,2\n", 3),
        ("Details,,Values\nwho,what,cost\n,,EUR\nx,y,1\n", 2),
        ("My long title here\nn time\n1 2\n3 4\n", 2),
    ] {
        assert_eq!(Sheet::new(text).any_table().unwrap().header().line(), line, "{text}");
    }
    assert!(Sheet::new("Title\na,1\nb,2\n").any_table().is_err());
}

#[test]
fn lists_come_in_any_shape() {
    for (text, expected) in [
        ("", ""),
        ("7", "7"),
        ("3 2  1\n4\n", "3 2 1 4"),
        ("100,200,300", "100 200 300"),
        ("5 100 200", "5 100 200"),
        ("[3, 2,\n 1]\n", "3 2 1"),
        ("3,\n2,\n1\n", "3 2 1"),
        ("Prices for 2024\n12,50\n3\n", "12.5 3"),
        ("1,200.50\n\"2,000\"\n", "1200.5 2000"),
        ("1 200,50\n3,00\n", "1200.5 3"),
        ("1,5; 2,5", "1.5 2.5"),
        ("1,5, 2,5", "1.5 2.5"),
        ("1,5 2,5", "1.5 2.5"),
        ("1,2,3\n4,5\n", "1 2 3 4 5"),
        ("1. 100\n2. 250\n3. 70\n", "100 250 70"),
        ("Bills\n1) 12,50\n2) 3\n", "12.5 3"),
        ("(1)\t100\n(2)\t250\n", "100 250"),
        ("1. 100 2. 250", "100 250"),
        ("[1. 2. 3. 4.]", "1 2 3 4"),
    ] {
        assert_eq!(list(text).as_deref(), Ok(expected), "{text}");
    }
    for (text, expected) in [
        ("3\n4\nfive\n6\n", "line 3: 'five'"),
        ("five 3 4", "line 1: 'five'"),
        ("five", "line 1: 'five'"),
        ("1O\n4\n5\n", "line 1: '1O'"),
        ("#N/A\n4\n5\n", "line 1: '#N/A'"),
        ("1,200\n35\n", "line 1: '1,200' is ambiguous"),
        ("12,50", "write '12; 50' or '12.50'"),
        ("1 200\n35\n", "write '1; 200' or '1200'"),
        ("1,5\n2,5\n3,,5\n", "line 3: '3,,5'"),
        ("1 10\n2 25\n3 7\n", "line 1: '1 10' may start a numbered list"),
        ("1. 100\n2. 250\n70\n", "line 3: '70' is not one item"),
        ("- 100\n- 250\n", "line 1: '- 100' may be a bullet"),
    ] {
        assert_refused(list(text), expected);
    }
}

#[test]
fn grids_lose_their_titles_but_never_a_row() {
    for text in [
        "1,5\n2,3\n",
        "Board 7, the hard one\n\n1 5\n2 3",
        "a;b\n1,0;5\n2;3,0\n",
        ",,\n,1,5\n,2,3\n",
        "1\t5\t\r\n2\t3\t\r\n",
    ] {
        assert_eq!(grid(text).as_deref(), Ok("1 5 / 2 3 /"), "{text}");
    }
    assert_refused(grid("one,5\n2,3\n"), "line 1: 'one'");
    assert_refused(grid("a,1\nb,five\nc,3\n"), "line 1: 'a'");
    assert_refused(grid("nan,nan\n2,3\n"), "line 1: 'nan'");
    assert_refused(grid("1,5\n2,3,4\n"), "line 2: '2,3,4' has 3 fields where 2");
}

#[test]
fn a_skipped_line_that_looks_like_data_is_named() {
    let in_table = |text| Sheet::new(text).table(&[&["amount"]]).unwrap().skipped();
    let in_grid = |text| Sheet::new(text).grid(Cell::is_number).unwrap().skipped();
    let in_list = |text| Sheet::new(text).list().unwrap().skipped();
    for (notice, expected) in [
        (in_table("no,who,amount\n# 1001,Acme,120.50\n2,Bolt,3\n"), "line 2: '# 1001,Acme"),
        (in_table("Acme,5\nwho,amount\nBolt,3\n// Cord,4\n"), "title. So is line 4."),
        (in_grid("1 2 3\n# 5 6\n7 8 9\n"), "line 2: '# 5 6'"),
        (in_list("Rent 500\n20\n30\n"), "line 1: 'Rent 500'"),
        (in_list("20\n\n# 25\n30\n"), "line 3: '# 25'"),
        (in_list("1. 20\n2. 30\n"), "the numbering is left out"),
        (in_list("1,100\n2,250\n3,70\n"), "line 1: '1,100' is read as one number"),
    ] {
        assert!(notice.as_ref().is_some_and(|it| it.contains(expected)), "{notice:?}");
    }
    assert_eq!(in_table("Open bills, May\n# saved 1/2/2024\nwho,amount\na/b,3\n"), None);
    assert_eq!(in_list("# --target 5\n# seed 7\n20\n30\n"), None);
}

#[test]
fn numbers_are_exact() {
    for (text, mark, expected) in [
        ("-$1,234.50", Point, "-1234.5"),
        ("$(0.05)", Point, "-0.05"),
        ("EUR 1.234.567", Comma, "1234567"),
        ("12,34,567", Point, "1234567"),
        ("+.5", Point, "0.5"),
        ("12.", Point, "12"),
        ("1,5E−3", Comma, "0.0015"),
        ("１２", Point, "12"),
        ("0e99999999999", Point, "0"),
        ("1000000000000000000.01", Point, "1000000000000000000.01"),
    ] {
        let cell = Cell::new(text);
        assert_eq!(cell.decimal(mark).unwrap().to_string(), expected);
        assert_eq!(cell.float(mark), Ok(expected.parse().unwrap()));
    }
    for text in
        ["1,23", "0,123", "1.2.3", "--1", "(-1)", "1e", "5%", "NaN", "inf", "1e999", "-", "."]
    {
        assert!(Cell::new(text).float(Point).is_err(), "{text}");
        assert!(Cell::new(text).decimal(Point).is_err(), "{text}");
    }
    assert_eq!(Cell::new("1,5 µs").quantity(Comma), Ok((1.5, "µs")));
    assert_eq!(Cell::new("1.2e1").integer(Point), Ok(12));
    assert!(Cell::new("1.5").integer(Point).is_err());
}

fn read_every_way(bytes: &[u8]) {
    let Ok(text) = decode(bytes) else { return };
    let lines = text.lines().count();
    let _ = Sheet::new(&text).list().map(|list| list.skipped());
    let any_table = Sheet::new(&text).any_table().map(|table| table.header().text().to_owned());
    for result in [amounts(bytes), list(&text), grid(&text), any_table] {
        assert!(result.err().and_then(|error| error.line).is_none_or(|line| line <= lines));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(3000))]

    #[test]
    fn no_bytes_cause_a_panic(bytes: Vec<u8>) {
        read_every_way(&bytes);
    }

    #[test]
    fn no_table_like_text_causes_a_panic(
        text in "(amount|sep=|[0-9]{1,4}|[-,;.|#\"\t\r\n e()€−\u{A0}\u{FEFF}\\[\\]/]|\n){0,30}"
    ) {
        read_every_way(text.as_bytes());
    }

    #[test]
    fn a_float_survives_a_decimal_comma(value in proptest::num::f64::NORMAL) {
        for text in [format!("{value}"), format!("{value:e}")] {
            prop_assert_eq!(Cell::new(&text.replace('.', ",")).float(Comma), Ok(value));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    #[test]
    fn a_grid_of_integers_reads_as_its_rows_do(
        cells in prop_oneof![
            prop::collection::vec(prop_oneof![200 => "-?[0-9]{1,9}", 1 => "[-x+# ]{0,2}[0-9]{0,11}"], 1..90),
            prop::collection::vec(prop_oneof![100 => "[0-9]", 1 => "[-x/: ]?", 1 => "[0-9]{2}"], 1..90),
        ],
        width in 1..30usize,
        separator in prop::sample::select(vec![" ", "  ", ",", ", ", ";", "\t", "|"]),
        end in prop::sample::select(vec!["\n", "\r\n", " \n", "\n\n", "\n# note\n"]),
    ) {
        let text = Vec::from_iter(cells.chunks_exact(width).map(|row| row.join(separator))).join(end);
        let Ok(grid) = Sheet::new(&text).grid(Cell::is_number) else { return Ok(()) };
        let read = |cell: Cell| Ok(cell.integer(Point)? as i32);
        let rows: Result<Vec<Vec<i32>>, Error> =
            grid.rows().map(|row| row?.cells().map(read).collect()).collect();
        let mut numbers = Vec::new();
        let at_once = grid.read_integers(&mut numbers, usize::MAX, read);
        prop_assert!(at_once.is_err() || numbers.len() <= grid.capacity());
        prop_assert_eq!(at_once.map(|()| numbers), rows.map(|rows| rows.concat()));
    }
}
