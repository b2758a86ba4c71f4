//! Tables of sizes and values: long or wide, with a header or without.

mod body;
mod columns;
mod values;

use std::collections::HashMap;

use thetalab_sheet::{Cell, DecimalMark, whole_number};

use crate::units::size_factor;
use crate::{Data, Error, Measure, Options};
use body::Body;
use columns::Layout;
use values::CommonUnit;

fn size(cell: Cell, mark: DecimalMark) -> Result<f64, thetalab_sheet::Error> {
    let (number, suffix) = cell.quantity(mark)?;
    let size = size_factor(suffix).map(|factor| number * factor);
    size.or_else(|| whole_number(cell.text()).map(|size| size as f64))
        .ok_or_else(|| cell.error("is not a size; write a number like 1000, 64k or 2^20"))
}

pub fn read(text: &str, options: &Options) -> Result<Data, Error> {
    let body = Body::new(text, options)?;
    if body.rows.is_empty() {
        return Err(Error::NoRows);
    }
    let layout = Layout::new(&body, options)?;
    let size_label = if body.has_header() { &body.names[layout.sizes[0]] } else { "n" };
    let mut data = Data::new("a table", size_label.to_owned(), Measure::Seconds);
    data.second_size_label = layout.sizes.get(1).map(|&column| body.names[column].clone());
    let size_marks: Vec<_> =
        layout.sizes.iter().map(|&column| body.mark(column)).collect::<Result<_, _>>()?;
    let mut unit = CommonUnit::default();
    let mut gaps = 0;
    // A series keeps the first of its spellings, so that `Heap` and `heap` are one.
    let mut spellings = HashMap::new();
    for (column, title) in &layout.values {
        let (header, mark) = (&body.names[*column], body.mark(*column)?);
        for row in &body.rows {
            let cell = row.cell(*column);
            if cell.is_empty() {
                gaps += 1;
                continue;
            }
            let unit_cell = layout.unit.map(|column| row.cell(column).text());
            let value = unit.read(cell, mark, unit_cell, header)?;
            let sizes = layout.sizes.iter().zip(&size_marks);
            let sizes: Vec<_> = sizes
                .map(|(&column, &mark)| size(row.cell(column), mark))
                .collect::<Result<_, _>>()?;
            let name = layout.series_name(row, title);
            data.add(spellings.entry(name.to_lowercase()).or_insert(name), &sizes, value)?;
        }
    }
    let values = data.series.iter().flat_map(|series| &series.samples).map(|sample| sample.1);
    let Some(least) = values.reduce(f64::min) else {
        let titles = layout.values.iter().map(|(column, _)| body.names[*column].clone());
        return Err(Error::NoValues(titles.collect()));
    };
    data.measure = unit.measure(layout.label(), options.counts, least);
    data.notices = layout.notices;
    if gaps > 0 {
        data.notices.push(format!("Empty cells among the values are left out: {gaps}."));
    }
    Ok(data)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each series as `name: size=value …`, and what the values were taken for.
    fn reading(text: &str) -> (String, Measure) {
        let data = read(text, &Options::default()).unwrap();
        let series = data.series.iter().map(|series| {
            let samples = series.samples.iter().map(|(n, y)| format!(" {n}={}", *y as f32));
            format!("{}:{}", series.name, String::from_iter(samples))
        });
        (Vec::from_iter(series).join("; "), data.measure)
    }

    #[test]
    fn one_series_reads_the_same_however_it_is_saved() {
        let spellings = [
            "n,time (s)\n1000,0.0015\n2000,1.25\n",
            "Sorting, by size\n\nSize;Time [ms]\n1000;1,5\n2000;1.250,0\n",
            "time_us\tN\n1500\t1k\n1250000\t2k\n",
            "| input size | time |\n|---|---|\n| 10^3 | 1.5 ms |\n| 2000 | 1.25s |\n",
            ",run,n,time,unit,stddev\n0,1,1000,1.5,ms,9\n1,1,2000,1.25,s,9\n",
            "# rows time/ms\n1000 1.5\n2000 1250\n",
        ];
        for text in spellings {
            let (series, measure) = reading(text);
            assert_eq!(series.to_lowercase(), "time: 1000=0.0015 2000=1.25", "{text}");
            assert_eq!(measure, Measure::Seconds, "{text}");
        }
    }

    #[test]
    fn columns_become_repeats_or_series() {
        let cases = [
            ("8 1\n16 2\n", "value: 8=1 16=2"),
            ("8,10,11\n16,20,19\n", "value: 8=10 16=20 8=11 16=19"),
            ("8,1,9\n16,2,40\n", "column 2: 8=1 16=2; column 3: 8=9 16=40"),
            ("n,run 1,run 2\n8,1,3\n16,2,\n", "value: 8=1 16=2 8=3"),
            ("n,1,2\n8,1,3\n16,2,4\n", "value: 8=1 16=2 8=3 16=4"),
            ("n,heap,quick\n8,1,3\n16,2,4\n", "heap: 8=1 16=2; quick: 8=3 16=4"),
            ("n,heap_1,heap_2,quick_1\n8,1,3,5\n", "heap_1: 8=1; heap_2: 8=3; quick_1: 8=5"),
            ("n,heap run 1,heap run 2,quick run 1\n8,1,3,5\n", "heap: 8=1 8=3; quick: 8=5"),
            ("algorithm,n,value\na,8,1\nb,8,2\nA,16,3\n", "a: 8=1 16=3; b: 8=2"),
            ("n,mean,median,stddev\n8,5,4,1\n", "median: 8=4"),
        ];
        for (text, series) in cases {
            assert_eq!(reading(text).0, series, "{text}");
        }
    }

    #[test]
    fn a_letter_names_its_column() {
        let sizes = |letters: &[&str], size: &[&str]| {
            let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
            let options =
                Options { letters: owned(letters), size: owned(size), ..Options::default() };
            let series = read("time,E,V\n1,6,4\n2,28,8\n", &options)?.series.remove(0);
            Ok::<_, Error>((series.samples[1].0, series.second_sizes))
        };
        assert_eq!(sizes(&["V"], &[]).unwrap(), (8.0, vec![]));
        assert_eq!(sizes(&["V", "E"], &[]).unwrap(), (8.0, vec![6.0, 28.0]));
        assert_eq!(sizes(&["n", "m"], &["m=V", "E"]).unwrap(), (28.0, vec![4.0, 8.0]));
        assert!(sizes(&["V", "m"], &[]).unwrap_err().to_string().contains("--size m=COLUMN"));
    }

    #[test]
    fn bytes_are_resident_memory_only_at_the_size_of_a_process() {
        assert_eq!(reading("n,rss (MiB)\n8,12\n16,14\n").1, Measure::Memory);
        assert_eq!(reading("n,bytes\n8,64\n16,128\n").1, Measure::Counts("bytes".into()));
    }
}
