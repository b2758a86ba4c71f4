//! Reads callgrind's files into each function's calls and cost.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::FunctionCost;

/// What callgrind needs to write files that can be read here.
pub const OPTIONS: [&str; 5] = [
    // The user's VALGRIND_OPTS and .valgrindrc may be for another tool, or turn counting off.
    "--command-line-only=yes",
    "--tool=callgrind",
    "--vgdb=no",
    "--compress-pos=no",
    "--separate-recs=2",
];

/// Valgrind counts each byte of a `rep stosb` or `rep movsb`, which glibc turns to above 2 KiB.
/// Without this value of `GLIBC_TUNABLES`, clearing or copying a byte would get thirty times dearer
/// at that size.
pub const GLIBC_TUNABLES: &str =
    "glibc.cpu.x86_rep_stosb_threshold=0xffffffffff:glibc.cpu.x86_rep_movsb_threshold=0xffffffffff";

/// Where the system's and the language's own code lives, as an object or as inlined source.
const SYSTEM_PATHS: [&str; 8] = [
    "/lib/",
    "/lib64/",
    "/usr/lib/",
    "/usr/lib64/",
    "/usr/include/",
    "/usr/libexec/",
    "/rustc/",
    "/rust/deps/",
];
const ENTRY_POINTS: [&str; 2] = ["(below main)", "_start"];
const STANDARD_NAMESPACES: [&str; 2] = ["std::", "__gnu_cxx::"];
/// These are Rust's own crates, but in C++ they are anybody's namespaces.
const STANDARD_CRATES: [&str; 2] = ["core::", "alloc::"];

/// A function's object, source file and name.
type Key = [String; 3];

#[derive(Default)]
struct Node {
    line: Option<u64>,
    calls: u64,
    own: u64,
    inclusive: u64,
    callees: BTreeSet<Key>,
    /// The cost of each line of its own file, with that of the other functions that the line calls.
    lines: BTreeMap<u64, u64>,
}

/// The sum of any number of files: one for each process, and for each part of one.
#[derive(Default)]
pub struct CallGraph(BTreeMap<Key, Node>);

impl CallGraph {
    /// Adds the text of one file.
    pub fn add(&mut self, text: &str) {
        let mut names = HashMap::new();
        let [mut object, mut file, mut inlined] = [""; 3];
        let (mut callee_object, mut callee_file) = (None, None);
        let (mut current, mut callee) = (None, None);
        let (mut is_call, mut is_recursion) = (false, false);
        for line in text.lines() {
            if line.starts_with(|c: char| c.is_ascii_digit()) {
                let mut numbers = line.split(' ').map(|word| word.parse().unwrap_or(0));
                let (position, cost) = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0));
                let is_call = std::mem::take(&mut is_call);
                let Some((key, is_nested)): Option<&(Key, bool)> = current.as_ref() else {
                    continue;
                };
                let node = self.node(key);
                node.own += if is_call { 0 } else { cost };
                // A nested call's cost is already in that of the outermost one.
                node.inclusive += if *is_nested { 0 } else { cost };
                if position > 0 && inlined == file {
                    node.line = Some(node.line.unwrap_or(position).min(position));
                    if !(is_call && is_recursion) {
                        *node.lines.entry(position).or_default() += cost;
                    }
                }
                continue;
            }
            let Some((field, value)) = line.split_once('=') else { continue };
            let mut name = |kind| expand(&mut names, kind, value);
            match field {
                "ob" => object = name("object"),
                "fl" => [file, inlined] = [name("file"); 2],
                "fi" | "fe" => inlined = name("file"),
                "fn" => (current, inlined) = (Some(function(object, file, name("function"))), file),
                "cob" => callee_object = Some(name("object")),
                "cfi" | "cfl" => callee_file = Some(name("file")),
                "cfn" => {
                    let (object, file) = (
                        callee_object.take().unwrap_or(object),
                        callee_file.take().unwrap_or(inlined),
                    );
                    callee = Some(function(object, file, name("function")));
                }
                "calls" => {
                    is_call = true;
                    let Some(((caller, _), (callee, is_nested))) =
                        current.as_ref().zip(callee.take())
                    else {
                        continue;
                    };
                    is_recursion = *caller == callee;
                    let count = value.split(' ').next().and_then(|count| count.parse().ok());
                    self.node(&callee).calls += count.filter(|_| !is_nested).unwrap_or(0);
                    self.node(caller).callees.insert(callee);
                }
                _ => {}
            }
        }
    }

    fn node(&mut self, key: &Key) -> &mut Node {
        if !self.0.contains_key(key) {
            self.0.insert(key.clone(), Node::default());
        }
        self.0.get_mut(key).expect("it was just inserted")
    }

    /// The cost of all functions.
    pub fn total(&self) -> u64 {
        self.0.values().map(|node| node.own).sum()
    }

    /// The cost of each line in the functions of this name. There are none without debug info.
    pub fn lines_of(&self, function: &str) -> BTreeMap<u64, u64> {
        let mut lines = BTreeMap::new();
        let named = self.0.iter().filter(|([_, _, name], _)| name == function);
        for (&line, cost) in named.flat_map(|(_, node)| &node.lines) {
            *lines.entry(line).or_default() += cost;
        }
        lines
    }

    /// Each function, in the order of its object, file and name.
    pub fn functions(&self) -> Vec<FunctionCost> {
        let index: HashMap<_, _> = self.0.keys().zip(0..).collect();
        let cost = |([object, file, name], node): (&Key, &Node)| {
            let mut cost = FunctionCost::default();
            cost.function.clone_from(name);
            cost.location = node.line.map_or(object.clone(), |line| format!("{file}:{line}"));
            cost.system = is_system(object, file, name);
            (cost.calls, cost.own, cost.inclusive) =
                (node.calls, node.own as f64, node.inclusive as f64);
            cost.callees = node.callees.iter().map(|callee| index[callee]).collect();
            cost
        };
        self.0.iter().map(cost).collect()
    }
}

fn is_system(object: &str, file: &str, name: &str) -> bool {
    let is_in =
        |prefixes: &[&str]| prefixes.iter().any(|it| name.trim_start_matches('<').starts_with(it));
    // The name of a C++ function ends with its parameters, and perhaps a qualifier or a clone's note.
    let ending = name.rsplit_once(')').map(|(_, ending)| ending);
    let is_cpp = ending.is_some_and(|it| !it.contains(['>', ':']));
    SYSTEM_PATHS.iter().any(|path| object.starts_with(path) || file.starts_with(path))
        || ENTRY_POINTS.contains(&name)
        || is_in(&STANDARD_NAMESPACES)
        || (is_in(&STANDARD_CRATES) && !is_cpp)
}

/// A name is written `(7) name` the first time, and `(7)` after that.
fn expand<'a>(
    names: &mut HashMap<(&str, &'a str), &'a str>,
    kind: &'static str,
    value: &'a str,
) -> &'a str {
    match value.strip_prefix('(').and_then(|rest| rest.split_once(')')) {
        Some((id, name)) => names.entry((kind, id)).or_insert(name.trim_start()),
        None => value,
    }
}

/// The function, and whether this is a call within another of itself, which callgrind names `f'2`.
fn function(object: &str, file: &str, name: &str) -> (Key, bool) {
    let outermost = name.strip_suffix("'2");
    ([object, file, outermost.unwrap_or(name)].map(String::from), outermost.is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cpp_namespace_is_the_users_even_if_rust_has_a_crate_of_that_name() {
        let is_system = |name| is_system("/library/job", "???", name);
        assert!(
            is_system("core::ptr::drop_in_place<(A, B)>") && is_system("std::sort(int*, int*)")
        );
        assert!(
            !is_system("core::find(char const*) const") && !is_system("alloc::Pool<int>::get()")
        );
        assert!(!is_system("_start_server"));
    }

    #[test]
    fn recursion_is_counted_once_and_files_add_up() {
        let text = "events: Ir\nob=(1) /job\nfl=(1) job.c\nfn=(1) main\n20 5\ncfn=(2) walk\ncalls=3 10\n21 95\n\
            fn=(2)\n11 15\ncfn=(3) walk'2\ncalls=6 10\n12 80\n\
            fn=(3)\n10 30\ncfn=(3)\ncalls=9 10\n12 70\n\
            cob=(2) /usr/lib/libc.so\ncfi=(2) strlen.S\ncfn=(4) strlen\ncalls=15 1\n13 50\n\
            ob=(2)\nfl=(2)\nfn=(4)\n1 50\n";
        let mut graph = CallGraph::default();
        graph.add(text);
        graph.add(text);
        assert_eq!(graph.total(), 200);
        assert_eq!(graph.lines_of("walk"), [(10, 60), (11, 30), (13, 100)].into());
        let functions = graph.functions();
        let found = functions.iter().map(|it| {
            (&*it.function, &*it.location, it.calls, it.own, it.inclusive, it.system, &*it.callees)
        });
        let expected: [(_, _, _, _, _, _, &[usize]); 3] = [
            ("main", "job.c:20", 0, 10.0, 200.0, false, &[1]),
            ("walk", "job.c:10", 6, 90.0, 190.0, false, &[1, 2]),
            ("strlen", "strlen.S:1", 30, 100.0, 100.0, true, &[]),
        ];
        assert_eq!(Vec::from_iter(found), expected);
    }
}
