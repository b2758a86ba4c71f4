//! `measure` by instructions, by a command's own clock and in Python. No verdict rests on a real clock.

use std::process::Command;

use serde_json::Value;

use crate::support::{Lab, has};

const NATIVE: &str = r#"#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
volatile long sink;
void hottest(long n) { for (long i = 0; i < 200 * n; i++) sink++; }
void flip(char *text) { for (size_t i = 0; i < strlen(text); i++) text[i] ^= 32; }
void descend(char *text, int depth) { if (depth) descend(text, depth - 1); else flip(text); }
int main(int count, char **words) {
    long n = atol(words[1]);
    hottest(n);
    if (count == 2) descend(memset(calloc(n + 1, 1), 'a', n), 5);
    else if (words[2][0] == 'e') execl("/bin/true", "true", NULL);
    else if (words[2][0] == 'f' && fork()) wait(NULL);
    else if (words[2][0] == 'k') {
        int started[2], worker = pipe(started) ? -1 : fork();
        if (!worker && write(started[1], "", 1)) pause();
        if (worker > 0 && read(started[0], words[2], 1)) kill(worker, SIGKILL);
        wait(NULL);
    }
    else if (words[2][0] == 'i') __builtin_trap();
}"#;

const PYTHON: &str = "
def make(n):
    return list(range(n))

def drain(values):
    assert values, 'the input was used before'
    values.clear()

def square(n):
    print('any output')
    return len([None] * (n * n))

def fail(n):
    return 1 // (n - n)

def scan(n):
    seen = []
    return sum(1 for i in range(n) if i not in seen and not seen.append(i))
";

fn native() -> Option<Lab> {
    let lab = has(&["valgrind", "cc"]).then(Lab::new)?;
    lab.write("job.c", NATIVE);
    let built = Command::new("cc")
        .args(["-gdwarf-4", "job.c", "-o", "job"])
        .current_dir(lab.path(""))
        .status();
    assert!(built.unwrap().success());
    Some(lab)
}

fn python() -> Option<Lab> {
    let lab = has(&["python3"]).then(Lab::new)?;
    lab.write("my subject.py", PYTHON);
    Some(lab)
}

#[test]
fn a_commands_own_seconds_decide_even_if_the_first_are_zero() {
    let command = "echo took: $(({n} * {n} / 1000))e-3";
    let flags = ["measure", command, "--seconds=took", "--sizes", "16..16k:x2", "--repeats", "1"];
    let lab = Lab::new();
    assert_eq!(
        lab.json(&[&flags[..], &["--time", "n^2"]].concat())["time"]["verdict"],
        "confirmed"
    );
    let ended = lab.run(&[&flags[..], &["--time", "O(n log n)"]].concat());
    assert!(ended.code == Some(1) && ended.stdout.contains("--instructions"), "{ended:?}");
    lab.refuses(2, &["measure", "true {n}", "--seconds"], &["seconds=0.012"]);
}

#[test]
fn instructions_refute_and_name_the_culprit() {
    let Some(lab) = native() else { return };
    let flags = "--instructions --sizes 1k..32k:x2 --time O(n) --blame --json --out out".split(' ');
    let ended =
        lab.run(&["measure", "./job {n}; true"].into_iter().chain(flags).collect::<Vec<_>>());
    let answer: Value = serde_json::from_str(&ended.stdout).unwrap();
    assert_eq!((ended.code, &answer["time"]["metric"]), (Some(1), &"instructions".into()));
    let culprit = &answer["blame"][0];
    assert_eq!(culprit["function"], "flip");
    assert!(culprit["location"].as_str().unwrap().ends_with("job.c:8"), "{culprit}");
    assert!((1.8..2.1).contains(&culprit["growth"].as_f64().unwrap()), "{culprit}");
    lab.refuses(1, &["report", "out"], &["refuted"]);
    assert!(lab.read("out/README.md").contains("begins in flip"));
}

#[test]
fn work_before_a_fork_or_an_exec_counts_once() {
    let Some(lab) = native() else { return };
    let commands = ["./job {n} plain", "./job {n} fork", "./job {n} exec", "exec ./job {n} exec"];
    // This would turn counting off.
    lab.write(".valgrindrc", "--instr-atstart=no");
    lab.text(
        &[&["measure", "--instructions", "--sizes", "20k", "--out", "out"], &commands[..]].concat(),
    );
    let results = thetalab_results::Results::load(&lab.path("out")).unwrap();
    let instructions = thetalab_results::Metric::tally("instructions");
    let counts =
        Vec::from_iter(results.rows().iter().map(|row| row.reading.value(&instructions).unwrap()));
    assert!(
        counts.len() == 4 && counts.iter().all(|count| (count / counts[0] - 1.0).abs() < 0.05),
        "{counts:?}"
    );
}

#[test]
fn counts_that_are_lost_or_doubled_are_refused() {
    let Some(lab) = native() else { return };
    let measure = |command| ["measure", command, "--instructions", "--sizes", "9"];
    lab.refuses(2, &measure("./job {n} kill"), &["cannot be counted", "killed"]);
    let stripped = Command::new("cc")
        .args(["-static", "-s", "job.c", "-o", "bare"])
        .current_dir(lab.path(""))
        .status();
    assert!(stripped.unwrap().success());
    lab.text(&measure("./bare {n} plain"));
    for command in ["./bare {n} fork", "./bare {n} exec"] {
        lab.refuses(2, &measure(command), &["cannot be counted", "static"]);
    }
}

#[test]
fn what_valgrind_cannot_do_is_said() {
    let lab = Lab::new();
    let mut without = lab.command(&["measure", "./job {n}", "--instructions"]);
    let output = without.env("PATH", "").output().unwrap();
    assert!(
        output.status.code() == Some(2)
            && String::from_utf8_lossy(&output.stderr).contains("install it")
    );
    lab.refuses(2, &["measure", "./job {n}", "--blame", "--clock"], &["--instructions"]);
    if let Some(lab) = native().filter(|_| cfg!(target_arch = "x86_64")) {
        lab.refuses(
            2,
            &["measure", "./job {n} illegal; true", "--instructions", "--sizes", "9"],
            &["AVX-512"],
        );
    }
}

#[test]
fn a_python_function_gets_fresh_input_and_its_space_is_traced() {
    let Some(lab) = python() else { return };
    let sizes = ["--sizes", "32..1024:x2", "--repeats", "1"];
    lab.text(&[
        "measure",
        "--python",
        "my subject.py:drain",
        "--input",
        "my subject.py:make",
        "--sizes",
        "5",
    ]);
    let answer = lab.json(
        &[&["measure", "--python", "my subject.py:square", "--space", "n^2"], &sizes[..]].concat(),
    );
    assert_eq!(answer["space"]["verdict"], "confirmed");
}

#[test]
fn a_python_profile_has_the_users_functions_and_their_calls() {
    let Some(lab) = python() else { return };
    lab.text(&[
        "measure",
        "--python",
        "my subject.py:scan",
        "--blame",
        "--sizes",
        "100",
        "--repeats",
        "1",
        "--out",
        "out",
    ]);
    let record: Value = serde_json::from_str(&lab.read("out/profiles.jsonl")).unwrap();
    let functions = record["functions"].as_array().unwrap();
    let scan = functions.iter().find(|function| function["function"] == "scan").unwrap();
    assert!(
        scan["location"].as_str().unwrap().ends_with("subject.py:16") && scan["calls"] == 1,
        "{scan}"
    );
    // The generator is called through `sum`, which is no Python function.
    let callee = &functions[scan["callees"][0].as_u64().unwrap() as usize];
    assert_eq!(callee["calls"], 101);
}

#[test]
fn mistakes_in_python_are_shown() {
    let Some(lab) = python() else { return };
    lab.refuses(
        2,
        &["measure", "--python", "my subject.py:fail"],
        &["Traceback", "line 14, in fail", "ZeroDivisionError"],
    );
    lab.refuses(
        2,
        &["measure", "--python", "my subject.py:absent"],
        &["no function 'absent'", "drain"],
    );
    lab.refuses(2, &["measure", "--python", "absent.py:f"], &["no file 'absent.py'"]);
}
