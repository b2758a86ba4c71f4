//! A solver's picture, saved on its own.

use std::fs;

use tempfile::tempdir;
use thetalab_report::Error;
use thetalab_report::internal::{check_picture_path, save_picture};
use thetalab_results::picture::{Color, Picture};

use crate::support::{HOSTILE, decode, names, read};

#[test]
fn a_picture_is_saved_in_the_format_that_its_name_says() {
    let mut picture = Picture::new("halves", "", (2.0, 1.0));
    picture.rectangle((0.0, 0.0), (1.0, 1.0), Color::BLUE);
    picture.disc((1.5, 0.5), 0.4, Color::RED);
    picture.text((1.0, 0.1), 0.1, Color::INK, HOSTILE);
    picture.line([(f64::NAN, 0.0), (f64::INFINITY, -1e300)], 0.01, Color::INK);
    let folder = tempdir().unwrap();
    for name in ["a.svg", "a.PNG"] {
        save_picture(&picture, &folder.path().join(name)).unwrap();
    }
    assert!(read(&folder, "a.svg").contains("&lt;b&gt;&amp;&quot;=1+1"));
    let (width, height, pixels) = decode(&folder.path().join("a.PNG"));
    let quarter = |quarters: u32| pixels[(height / 2 * width + quarters * width / 4) as usize];
    assert_eq!([quarter(1), quarter(3)], [[0, 114, 178], [213, 94, 0]]);
}

#[test]
fn a_bad_picture_path_is_caught_before_the_work() {
    let folder = tempdir().unwrap();
    let check = |name| check_picture_path(&folder.path().join(name));
    check("fine.png").unwrap();
    assert!(names(folder.path()).is_empty());
    assert!(check("a.jpg").unwrap_err().to_string().contains(".svg, .png or .pdf"));
    assert!(check("missing/a.svg").unwrap_err().to_string().contains("missing/a.svg"));
    fs::create_dir(folder.path().join("taken.svg")).unwrap();
    assert!(matches!(check("taken.svg"), Err(Error::Write { .. })));
}
