//! Enough of the POSIX shell's grammar to know how each byte is quoted, and where the commands, the
//! stages of pipes and the background jobs are. What it does not understand, it marks as such.

use std::ops::Range;

/// A line that nests more deeply than this is not understood.
const DEEPEST: usize = 64;
/// These end a word that is not quoted.
const OPERATORS: &[u8] = b" \t\n;&|()<>";

/// How the shell reads the text at some place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quoting {
    Bare,
    Single,
    Double,
    Comment,
    /// By rules of its own, as in backquotes, arithmetic, `${…}` and here-documents.
    Other,
}

/// One command of a pipe.
#[derive(Debug)]
pub(super) struct Stage {
    pub span: Range<usize>,
    pub is_last: bool,
}

/// What stands before an `&`.
#[derive(Debug)]
pub(super) struct Job {
    pub span: Range<usize>,
    pub last_command: Range<usize>,
}

#[derive(Debug)]
pub(super) struct Syntax<'a> {
    text: &'a str,
    /// For each byte.
    pub quoting: Vec<Quoting>,
    /// The words of each simple command.
    pub commands: Vec<Vec<Range<usize>>>,
    pub stages: Vec<Stage>,
    /// Empty unless the whole line is understood, and every shell reads it alike.
    pub jobs: Vec<Job>,
    at: usize,
    depth: usize,
    /// Whether a here-document begins on the next line.
    awaits_document: bool,
    /// Whether there is something that only some shells have, and that may hold an `&`.
    has_extension: bool,
}

impl<'a> Syntax<'a> {
    pub(super) fn of(text: &'a str) -> Self {
        let mut syntax = Self {
            text,
            quoting: vec![Quoting::Other; text.len()],
            commands: Vec::new(),
            stages: Vec::new(),
            jobs: Vec::new(),
            at: 0,
            depth: 0,
            awaits_document: false,
            has_extension: false,
        };
        // What comes before the first thing that is not understood still stands.
        if syntax.list(&[]).is_none() || syntax.has_extension {
            syntax.jobs.clear();
        }
        syntax
    }

    /// A word without its quotes.
    pub(super) fn unquoted(&self, word: &Range<usize>) -> String {
        let raw = &self.text[word.clone()];
        shlex::split(raw).map_or_else(|| raw.to_owned(), |parts| parts.concat())
    }

    /// The name of the program that a word would run.
    pub(super) fn program(&self, word: &Range<usize>) -> String {
        self.unquoted(word).rsplit('/').next().unwrap_or_default().to_owned()
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn eat(&mut self, token: &str) -> bool {
        let is_next = self.rest().starts_with(token.as_bytes());
        self.at += if is_next { token.len() } else { 0 };
        is_next
    }

    /// Whether the next word or operator is this one.
    fn sees(&self, token: &str) -> bool {
        let is_operator = OPERATORS.contains(&token.as_bytes()[0]);
        let after = self.rest().strip_prefix(token.as_bytes());
        after
            .is_some_and(|it| is_operator || it.first().is_none_or(|next| OPERATORS.contains(next)))
    }

    fn eat_word(&mut self, word: &str) -> bool {
        self.sees(word) && self.eat(word)
    }

    fn mark(&mut self, length: usize, quoting: Quoting) -> Option<()> {
        self.quoting.get_mut(self.at..self.at + length)?.fill(quoting);
        self.at += length;
        Some(())
    }

    fn skip_blanks(&mut self) {
        while self.eat(" ") || self.eat("\t") || self.eat("\\\n") {}
        if self.rest().starts_with(b"#") {
            let length = self.rest().iter().take_while(|&&byte| byte != b'\n').count();
            self.mark(length, Quoting::Comment);
        }
    }

    fn skip_lines(&mut self) -> Option<()> {
        self.skip_blanks();
        while self.eat("\n") {
            (!self.awaits_document).then_some(())?;
            self.skip_blanks();
        }
        Some(())
    }

    /// Commands up to one of the `ends`, which is left unread, or with none up to the end of the text.
    fn list(&mut self, ends: &[&str]) -> Option<()> {
        self.depth += 1;
        (self.depth <= DEEPEST).then_some(())?;
        loop {
            self.skip_lines()?;
            if ends.iter().any(|end| self.sees(end)) || (ends.is_empty() && self.rest().is_empty())
            {
                self.depth -= 1;
                return Some(());
            }
            let joints = [";", "then", "elif", "else", "do"];
            if !joints.iter().any(|joint| self.eat_word(joint)) {
                self.chain()?;
            }
        }
    }

    /// Pipelines that are joined by `&&` and `||`, and the `&` that may follow them.
    fn chain(&mut self) -> Option<()> {
        let start = self.at;
        let mut last_command = self.pipeline()?;
        while self.eat("&&") || self.eat("||") {
            self.skip_lines()?;
            last_command = self.pipeline()?;
        }
        self.has_extension |= self.sees("&>");
        if self.eat("&") {
            self.jobs.push(Job { span: start..last_command.end, last_command });
        }
        Some(())
    }

    fn enclosed(&mut self, end: &str) -> Option<()> {
        self.list(&[end])?;
        self.eat(end).then_some(())
    }

    /// Returns the span of its last command.
    fn pipeline(&mut self) -> Option<Range<usize>> {
        if self.eat_word("!") {
            self.skip_blanks();
        }
        let mut spans = Vec::new();
        loop {
            spans.push(self.command()?);
            if self.sees("||") || !self.eat("|") {
                break;
            }
            self.skip_lines()?;
        }
        let last = spans.len() - 1;
        let stages = spans.iter().cloned().enumerate().filter(|_| last > 0);
        self.stages.extend(stages.map(|(index, span)| Stage { span, is_last: index == last }));
        spans.pop()
    }

    /// One simple or compound command, with its redirections.
    fn command(&mut self) -> Option<Range<usize>> {
        let start = self.at;
        // A closing word gets here only if its opening was not seen, as in `function f { a; }`.
        self.has_extension |= self.sees("((") || self.sees("[[") || self.sees_closing_word();
        if self.eat("(") {
            self.enclosed(")")?;
        } else if self.eat_word("{") {
            self.enclosed("}")?;
        } else if self.eat_word("if") {
            self.enclosed("fi")?;
        } else if ["for", "while", "until"].iter().any(|word| self.eat_word(word)) {
            self.enclosed("done")?;
        } else if self.eat_word("case") {
            self.branches()?;
        }
        let (mut words, mut end) = (Vec::new(), self.at);
        loop {
            self.skip_blanks();
            let is_compound = words.is_empty() && end > start;
            if is_compound && self.sees_closing_word() {
                break;
            }
            if words.len() == 1 && (self.eat("()") || self.eat("( )")) {
                return Some(start..self.function_body()?.end);
            }
            self.awaits_document |= self.sees("<<");
            let redirections = [">&", "<&", ">|", ">", "<"];
            if !redirections.iter().any(|operator| self.eat(operator)) {
                let Some(word) = Some(self.word()?).filter(|word| !word.is_empty()) else { break };
                words.push(word);
            }
            end = self.at;
        }
        self.commands.push(words);
        (end > start).then_some(start..end)
    }

    fn sees_closing_word(&self) -> bool {
        ["}", "then", "elif", "else", "fi", "do", "done", "esac"].iter().any(|word| self.sees(word))
    }

    /// The rest of a definition, after `name()`.
    fn function_body(&mut self) -> Option<Range<usize>> {
        self.skip_lines()?;
        self.depth += 1;
        let body = (self.depth <= DEEPEST).then(|| self.command())?;
        self.depth -= 1;
        body
    }

    /// The rest of a `case`, whose patterns have bars and brackets that mean something else.
    fn branches(&mut self) -> Option<()> {
        for _subject_and_in in 0..2 {
            self.skip_lines()?;
            self.word()?;
        }
        loop {
            self.skip_lines()?;
            if self.eat_word("esac") {
                return Some(());
            }
            while !self.eat(")") {
                let is_joint = self.eat("(") || self.eat("|");
                (is_joint || !self.word()?.is_empty()).then_some(())?;
                self.skip_blanks();
            }
            self.list(&[";;", "esac"])?;
            self.eat(";;");
        }
    }

    fn word(&mut self) -> Option<Range<usize>> {
        let start = self.at;
        while self.rest().first().is_some_and(|byte| !OPERATORS.contains(byte)) {
            if self.eat("'") {
                self.mark(self.rest().iter().position(|&byte| byte == b'\'')?, Quoting::Single)?;
                self.eat("'");
            } else if self.eat("\"") {
                while !self.eat("\"") {
                    self.character(Quoting::Double)?;
                }
            } else {
                // Some shells read `$'…'` by rules of their own.
                (!self.rest().starts_with(b"$'")).then_some(())?;
                self.character(Quoting::Bare)?;
            }
        }
        Some(start..self.at)
    }

    /// One byte of a word, or a whole escape or substitution.
    fn character(&mut self, quoting: Quoting) -> Option<()> {
        let length = match self.rest() {
            [b'\\', ..] => 2,
            [b'`', rest @ ..] => 2 + rest.iter().position(|&byte| byte == b'`')?,
            [b'$', b'(', b'(', ..] => 1 + bracketed(&self.rest()[1..], b'(', b')')?,
            [b'$', b'{', ..] => 1 + bracketed(&self.rest()[1..], b'{', b'}')?,
            _ if self.eat("$(") => return self.enclosed(")"),
            _ => return self.mark(1, quoting),
        };
        self.mark(length, Quoting::Other)
    }
}

/// The length of the bracket that `text` opens with.
fn bracketed(text: &[u8], open: u8, close: u8) -> Option<usize> {
    let mut depth = 0;
    let end = text.iter().position(|&byte| {
        depth += i32::from(byte == open) - i32::from(byte == close);
        depth == 0
    });
    Some(end? + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stages(text: &str) -> Vec<&str> {
        Syntax::of(text).stages.iter().map(|stage| &text[stage.span.clone()]).collect()
    }

    #[test]
    fn the_stages_of_pipes_are_found_at_any_depth() {
        assert_eq!(stages("a 2>&1 | b 'x|y' && c || d # e | f"), ["a 2>&1", "b 'x|y'"]);
        assert_eq!(stages("x=\"$(a | b)\"; ! c >| f"), ["a", "b"]);
        assert_eq!(
            stages("for i in 1 2; do a; done <f |\n { b; }"),
            ["for i in 1 2; do a; done <f", "{ b; }"]
        );
        assert_eq!(stages("if a | b; then (c | d); fi"), ["a", "b", "c", "d"]);
        assert_eq!(stages("case $((1|2)) in a|b) c | d;; (*) e;; esac"), ["c", "d"]);
        assert_eq!(stages("cat <<END | a\nb | c\nEND"), ["cat <<END", "a"]);
    }

    #[test]
    fn a_job_is_the_whole_chain_before_its_ampersand() {
        let jobs = |text: &'static str| {
            Vec::from_iter(Syntax::of(text).jobs.into_iter().map(|job| &text[job.span]))
        };
        assert_eq!(
            jobs("a; ! b && c | d & for i in 1; do e 2>&1 & done"),
            ["! b && c | d", "e 2>&1"]
        );
        assert_eq!(
            jobs("f() { a & }; for i in 1; do (f) done &"),
            ["a", "for i in 1; do (f) done"]
        );
        for text in ["a &>log &", "function f { a & }", "((a & b))", "a & b $'c'"] {
            assert_eq!(jobs(text), [""; 0], "{text}");
        }
    }

    #[test]
    fn any_text_is_read_without_a_panic_or_a_hang() {
        let pieces =
            ["(", ")", "$(", "'", "\"", "`", "\\", "|", ";;", "case ", "{ ", "é", "<<", "\n", "${"];
        for mut number in 0..pieces.len().pow(4) {
            let mut piece = || (pieces[number % pieces.len()], number /= pieces.len()).0;
            stages(&[piece(), piece(), piece(), piece()].concat());
        }
        assert!(stages(&"(".repeat(100_000)).is_empty());
        assert!(stages(&"f()".repeat(100_000)).is_empty());
    }
}
