//! Built-in inputs, for commands and for functions.

use crate::support::{Lab, has};

const ONCE: [&str; 7] = ["--clock", "--repeats", "1", "--warmup", "0", "--sizes", "3"];

fn measure<'a>(arguments: &[&'a str]) -> Vec<&'a str> {
    [&["measure"], arguments, &ONCE].concat()
}

#[test]
fn a_command_gets_each_input_as_a_file_in_the_format() {
    let lab = Lab::new();
    let inputs = ["--input", "ints:sorted", "--input", "ints:reversed"];
    let format = ["--input-format", r"{n}: {items}\n", "cat {file} >> seen"];
    let answer = lab.json(&measure(&[&inputs[..], &format].concat()));
    assert_eq!(lab.read("seen"), "3: 1 2 3\n3: 3 2 1\n");
    assert_eq!(answer["commands"][1]["params"]["input"], "ints:reversed");
}

#[test]
fn a_command_may_reject_a_text_but_not_integers() {
    let lab = Lab::new();
    lab.write("sample", "\u{feff}é,");
    lab.text(&measure(&[
        "tee -a seen < {file} | grep -qx é, || exit 1",
        "--input",
        "text",
        "--sample",
        "sample",
    ]));
    assert!(lab.read("seen").ends_with("é,é"));
    lab.refuses(2, &measure(&["cat {file}; exit 1", "--input", "ints"]), &["failed at size 3"]);
    lab.refuses(2, &measure(&["kill -SEGV $$ {file}", "--input", "text:letter"]), &["SIGSEGV"]);
}

#[test]
fn both_languages_get_the_same_values_and_may_reject_a_text() {
    if !has(&["python3", "node"]) {
        return;
    }
    let lab = Lab::new();
    lab.write("f.py", "def f(x):\n    if x == '[[[': raise ValueError\n    open('python', 'w').write(' '.join(map(str, x)))");
    lab.write("f.js", "exports.f = x => { if (x === '[[[') throw 1; require('fs').writeFileSync('node', [...x].join(' ')); }");
    let both = ["--python", "f.py:f", "--node", "f.js:f", "--seed", "5", "--time", "n", "--input"];
    lab.text(&measure(&[&both[..], &["text:unclosed"]].concat()));
    lab.text(&measure(&[&both[..], &["ints"]].concat()));
    lab.text(&measure(&[
        "cp {file} command",
        "--seed",
        "5",
        "--input",
        "ints",
        "--input-format",
        "{items}",
    ]));
    assert_eq!([lab.read("python"), lab.read("node")], [lab.read("command"), lab.read("command")]);
}

#[test]
fn mistakes_are_named() {
    let lab = Lab::new();
    lab.write("empty", "");
    for (arguments, words) in [
        (&["cat {file}", "--input", "ints:sortd"][..], "did you mean 'ints:sorted'"),
        (&["cat {file}", "--input", "int"], "did you mean 'ints'"),
        (&["echo {n}", "--input", "ints"], "has no {file}"),
        (&["cat {file}", "--input", "ints", "--sample", "empty"], "--input text"),
        (&["cat {file}", "--input", "text", "--sample", "empty"], "the sample is empty"),
        (&["cat {file}", "--input", "ints", "--input-format", "{n}"], "{items}"),
        (&["cat {file}", "--input", "ints", "--input", "ints"], "twice"),
    ] {
        lab.refuses(2, &measure(arguments), &[words]);
    }
    lab.refuses(
        3,
        &["measure", "cat {file}", "--input", "ints", "--sizes", "1e10"],
        &["goes up to"],
    );
    assert!(lab.text(&["list", "inputs"]).contains("ints:organ-pipe"));
}
