//! Fills the placeholders of a line, so that each value stays one word of text or is refused.

use std::ops::Range;

use super::syntax::{Quoting, Syntax};

const SHELLS: [&str; 9] = ["sh", "ash", "bash", "dash", "ksh", "zsh", "fish", "csh", "tcsh"];
/// These run the word after a flag such as `-c` or `-e`. A version may follow the name.
const INTERPRETERS: [&str; 12] = [
    "python", "pypy", "perl", "ruby", "node", "php", "lua", "Rscript", "julia", "su", "flock",
    "script",
];
/// These join their arguments, and hand them to a shell.
const EVALUATORS: [&str; 6] = ["eval", "ssh", "watch", "parallel", "hyperfine", "trap"];

/// Whether a text has the placeholder `{NAME}`.
pub fn has_placeholder(text: &str, name: &str) -> bool {
    placeholders(text, &[(name, "")]).next().is_some()
}

/// Fills a text that no shell will read.
pub(crate) fn fill_text(text: &str, values: &[(&str, &str)]) -> String {
    let filled = replace(text, values, |_, value| Ok(value.to_owned()));
    filled.expect("plain text refuses no value")
}

/// Fills a line for the shell with the values of these names.
///
/// # Errors
/// If a value has special characters, and stands where it would be read a second time, as code.
pub fn fill_line(line: &str, values: &[(&str, &str)]) -> Result<String, String> {
    let syntax = Syntax::of(line);
    replace(line, values, |place, value| {
        if is_plain(value) {
            return Ok(value.to_owned());
        } else if cfg!(windows) {
            return Ok(format!("\"{value}\""));
        }
        let inside_quotes = value.replace('\'', r"'\''");
        match syntax.quoting[place.start] {
            Quoting::Comment if !value.contains('\n') => Ok(value.to_owned()),
            _ if is_read_again(&syntax, place.start) => Err(refusal(&line[place], value)),
            Quoting::Bare => Ok(format!("'{inside_quotes}'")),
            Quoting::Single => Ok(inside_quotes),
            Quoting::Double => Ok(format!("\"'{inside_quotes}'\"")),
            Quoting::Comment | Quoting::Other => Err(refusal(&line[place], value)),
        }
    })
}

fn refusal(placeholder: &str, value: &str) -> String {
    format!(
        "{placeholder} stands where '{value}' would be read as code and not as text; pass it as an \
         argument, as in `sh -c 'job \"$1\"' sh {placeholder}`"
    )
}

/// Whether no shell or interpreter can read a value as anything but one word.
fn is_plain(value: &str) -> bool {
    !value.is_empty() && value.chars().all(|c| c.is_alphanumeric() || "_-+.,:/=@".contains(c))
}

/// Each placeholder's place and value. The shell's own `${NAME}` is none.
fn placeholders<'a>(
    text: &'a str,
    values: &'a [(&str, &str)],
) -> impl Iterator<Item = (Range<usize>, &'a str)> {
    text.match_indices('{').filter(|&(start, _)| !text[..start].ends_with('$')).filter_map(
        |(start, _)| {
            let (name, _) = text[start + 1..].split_once('}')?;
            let &(_, value) = values.iter().find(|&&(known, _)| known == name)?;
            Some((start..start + name.len() + 2, value))
        },
    )
}

/// Replaces all placeholders in one pass, so that braces in a value are left alone.
fn replace(
    text: &str,
    values: &[(&str, &str)],
    write: impl Fn(Range<usize>, &str) -> Result<String, String>,
) -> Result<String, String> {
    let (mut filled, mut done) = (String::new(), 0);
    for (place, value) in placeholders(text, values) {
        filled += &text[done..place.start];
        done = place.end;
        filled += &write(place, value)?;
    }
    Ok(filled + &text[done..])
}

/// Whether the text at this place may become part of a script that another program runs.
fn is_read_again(syntax: &Syntax, place: usize) -> bool {
    let is_own = |word: &Range<usize>| word.contains(&place);
    let is_assigned = syntax.commands.iter().flatten().filter(|word| is_own(word)).any(|word| {
        let word = syntax.unquoted(word);
        word.split_once('=')
            .is_some_and(|(name, _)| name.chars().all(|c| c.is_alphanumeric() || c == '_'))
    });
    syntax.commands.iter().any(|words| {
        let programs = Vec::from_iter(words.iter().map(|word| syntax.program(word)));
        let has = |names: &[&str]| programs.iter().any(|program| names.contains(&program.as_str()));
        // A shell that is given no script reads one from its input.
        let operands = programs.iter().filter(|word| !word.starts_with('-')).count();
        let reads_input = has(&SHELLS) && operands == 1;
        // A variable of the outer shell gets into a script in double quotes.
        let takes_variable = |script: &Range<usize>| {
            is_assigned && syntax.quoting[script.clone()].contains(&Quoting::Double)
        };
        has(&EVALUATORS)
            || reads_input
            || scripts(syntax, words).any(|script| is_own(script) || takes_variable(script))
    })
}

/// The words of a command that are the text of a script.
fn scripts<'a>(
    syntax: &'a Syntax,
    words: &'a [Range<usize>],
) -> impl Iterator<Item = &'a Range<usize>> {
    let is_interpreter = |word: &Range<usize>| {
        let program = syntax.program(word);
        let name = program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        SHELLS.contains(&name) || INTERPRETERS.contains(&name) || name.starts_with('$')
    };
    let is_script = move |&index: &usize| {
        // The interpreter's own flags stand between it and its script.
        let is_flag = |word: &&Range<usize>| syntax.unquoted(word).starts_with('-');
        let flags = words[..index].iter().rev().take_while(is_flag).map(|it| syntax.unquoted(it));
        let takes_script = |flag: String| match flag.strip_prefix("--") {
            Some(name) => ["command", "eval", "print"].contains(&name),
            None => flag.contains(['c', 'e', 'E', 'p', 'r']),
        };
        let is_awk = words[..index].iter().any(|word| syntax.program(word).ends_with("awk"));
        let is_program_of_awk = is_awk && syntax.unquoted(&words[index]).matches('{').count() > 1;
        let names_script = flags.into_iter().any(takes_script);
        is_program_of_awk
            || (names_script && words[..index].iter().any(is_interpreter) && {
                // After the name of a script file, the flags are the script's own.
                let mut before =
                    words[..index].iter().rev().take_while(|word| !is_interpreter(word));
                before.all(|word| !syntax.unquoted(word).contains('.'))
            })
    };
    (1..words.len()).filter(is_script).map(|index| &words[index])
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::Command;

    use super::*;

    const HOSTILE: &str = "it's \"$(echo so)\"; `echo *` \\ {n}";

    fn printed(line: &str) -> Result<String, String> {
        let line = fill_line(line, &[("k", HOSTILE), ("n", "5")])?;
        Ok(String::from_utf8(Command::new("sh").args(["-c", &line]).output().unwrap().stdout)
            .unwrap())
    }

    #[test]
    fn the_shells_own_variables_are_no_placeholders() {
        assert_eq!(fill_line("n={n}; f ${n} {m}", &[("n", "5")]).unwrap(), "n=5; f ${n} {m}");
        assert!(!has_placeholder("f ${n}", "n"));
    }

    #[test]
    fn a_value_stays_one_word_of_text_in_any_quotes() {
        for line in [
            "printf %s {k}",
            "printf %s '{k}' # {k}",
            "printf %s \"{k}\"",
            "x=\"$(printf %s {k})\"; printf %s \"$x\"",
            "printf %s \"$(printf %s \"$(printf %s '{k}')\")\"",
            "sh -c 'printf %s \"$1\"' sh {k}",
            "X={k} sh -c 'printf %s \"$X\"'",
        ] {
            assert_eq!(printed(line).as_deref(), Ok(HOSTILE), "{line}");
        }
        assert!(fill_line("python3 job.py -e {k}", &[("k", HOSTILE)]).is_ok());
    }

    #[test]
    fn a_value_that_would_be_read_as_code_is_refused() {
        for line in [
            "sh -c 'echo {k}'",
            "env A=1 /bin/bash -ec \"echo {k}\"",
            "$SHELL -c {k}",
            "python3.12 -S -c 'print(\"{k}\")'",
            "awk 'BEGIN { print \"{k}\" }'",
            "x={k}; eval echo $x",
            "x={k}; sh -c \"echo $x\"",
            "echo echo {k} | sh",
            "echo `echo {k}`",
            "echo $(( {k} ))",
            "echo ${x:-{k}}",
            "echo \\{k}",
            "cat <<END\n{k}\nEND",
        ] {
            assert!(printed(line).unwrap_err().contains("as code"), "{line}");
            assert!(fill_line(line, &[("k", "plain-1.5")]).is_ok(), "{line}");
        }
    }
}
