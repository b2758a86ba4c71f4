//! A shape's generators give its own values, in both languages.

use std::io::Write;
use std::process::{Command, Stdio};

use thetalab_inputs::{
    Adversary, Factor, Ints, Mixture, Order, Pattern, Shape, Syntax, Values, catalogue,
};

const SIZES: [u64; 5] = [0, 1, 2, 37, 300];
const SEED: u64 = 7;
/// This would end a string or a comment, or start code, if it were not quoted.
const AWKWARD: &str = "\"\"\"'\\ */ ${x} {n} `\r\n\t\0\u{1b}\u{2028}\u{feff} é 🦀 coding: nothing";

const RUN_IN_PYTHON: &str = "
import json, sys
sources, sizes, seed = json.loads(sys.stdin.buffer.read())
def values(source):
    module = {}
    exec(source.encode(), module)
    make = module['make']
    return [make(n, seed) if make.__defaults__ else make(n) for n in sizes]
print(json.dumps([values(source) for source in sources]))";
const RUN_IN_NODE: &str = "
const [sources, sizes, seed] = JSON.parse(require('fs').readFileSync(0, 'utf8'));
console.log(JSON.stringify(sources.map(source => {
  const module = {};
  new Function('exports', source)(module);
  return sizes.map(n => module.make(n, { seed }));
})));";

/// Each shape's values at each size, or nothing if the interpreter is not installed.
fn generated(shapes: &[Shape], syntax: Syntax) -> Option<Vec<Vec<Values>>> {
    let [program, flag, script] = match syntax {
        Syntax::Python => ["python3", "-c", RUN_IN_PYTHON],
        Syntax::JavaScript => ["node", "-e", RUN_IN_NODE],
    };
    let mut command = Command::new(program);
    command.args([flag, script]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let Ok(mut child) = command.spawn() else {
        assert!(std::env::var_os("THETALAB_SKIP_NO_TEST").is_none(), "{program} is missing");
        return None;
    };
    let sources = Vec::from_iter(shapes.iter().map(|shape| shape.generator(syntax).unwrap()));
    let request = serde_json::to_vec(&(sources, SIZES, SEED)).unwrap();
    child.stdin.take().unwrap().write_all(&request).unwrap();
    Some(serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap())
}

#[test]
fn generators_agree_with_the_values() {
    let mut shapes = Vec::from_iter(catalogue(Some(AWKWARD)).into_iter().map(|it| it.shape));
    let awkward = Pattern::repeating(AWKWARD).between(AWKWARD, AWKWARD).closed(AWKWARD, AWKWARD);
    shapes.extend(
        [awkward.clone().numbered(AWKWARD), awkward, Pattern::default()].map(Shape::Pattern),
    );
    for mixture in [Mixture::Then(Order::NearlySorted), Mixture::Alternating(Order::Runs(3))] {
        let (mixture, factor) = (Some(mixture), Some(Factor::Fixed(1 << 32)));
        shapes.push(Shape::Ints(Ints { order: Order::NearlySorted, mixture, factor }));
    }
    for syntax in [Syntax::Python, Syntax::JavaScript] {
        for (shape, generated) in shapes.iter().zip(generated(&shapes, syntax).unwrap_or_default())
        {
            let own = SIZES.map(|size| shape.values(size, SEED).unwrap());
            assert_eq!(generated, own, "{syntax:?}: {}", shape.description());
        }
    }
}

#[test]
fn shapes_are_what_their_names_say() {
    for (name, expected) in [
        ("ints:organ-pipe", [1, 2, 3, 3, 2, 1]),
        ("ints:valley", [6, 5, 4, 4, 5, 6]),
        ("ints:rotated", [2, 3, 4, 5, 6, 1]),
        ("ints:half-equal", [1, 2, 3, 1, 1, 1]),
        ("ints:multiples-of-n", [6, 12, 18, 24, 30, 36]),
    ] {
        let values = Shape::named(name, None).unwrap().values(6, SEED);
        assert_eq!(values, Some(Values::Ints(expected.into())), "{name}");
    }
    let random = Shape::named("ints", None).unwrap();
    assert_ne!(random.values(6, 1), random.values(6, 2));
    let unclosed = Shape::named("text:unclosed", None).unwrap();
    assert_eq!(unclosed.description(), "\"[\" repeated n times");
}

#[test]
fn the_adversary_gives_each_value_once() {
    let adversary = Shape::Adversary(Adversary { target: "heapq:heapify".into() });
    let Some(generated) = generated(&[adversary], Syntax::Python) else { return };
    for (size, values) in SIZES.into_iter().zip(&generated[0]) {
        let Values::Ints(mut ints) = values.clone() else { panic!("{values:?}") };
        ints.sort_unstable();
        assert_eq!(ints, Vec::from_iter(1..=size));
    }
}
