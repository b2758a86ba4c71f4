//! `solve`, `generate` and `run` for the coin games.

use serde_json::json;

use crate::support::Lab;

fn solve(flags: &str) -> Vec<&str> {
    ["solve", "coin-games"].into_iter().chain(flags.split_whitespace()).collect()
}

#[test]
fn every_variant_lists_all_winning_moves_and_the_census() {
    let lab = Lab::new();
    for variant in "plain ordered memo symmetry shapes split retrograde auto".split(' ') {
        let answer = lab.json(&solve(&format!("--board square:3 --census --variant {variant}")));
        assert_eq!(answer["outcome"], "win");
        assert_eq!(answer["winning_moves"], json!([[1], [2, 5, 8], [3], [4, 5, 6], [7], [9]]));
        assert_eq!(answer["losing_positions"], 88);
        assert_eq!(answer["variant"], variant.replace("auto", "retrograde"));
    }
}

#[test]
fn the_rule_decides_a_single_coin_and_the_empty_board() {
    let lab = Lab::new();
    let says = |flags: &str| lab.text(&solve(&format!("--board triangle:2 {flags}")));
    assert!(says("--position o/..").contains("loses, whatever"));
    assert!(says("--position o/.. --rule Last-Wins").contains("wins by taking:\n  1\n"));
    assert!(says("--position ./..").contains("already won"));
}

#[test]
fn solve_reads_what_generate_writes() {
    let lab = Lab::new();
    let text = lab.text(&["generate", "coin-games", "--size", "17", "--board", "square:8"]);
    assert_eq!(text.matches('o').count(), 17);
    lab.write("position.txt", &text);
    let from_file = lab.json(&solve("position.txt"));
    let from_flag = lab.json(&["solve", "coin-games", "--position", &text, "--variant", "split"]);
    assert_eq!(from_file["winning_moves"], from_flag["winning_moves"]);
    assert_eq!(lab.typing(&text, &solve("-")).code, Some(0));
}

#[test]
fn the_picture_has_a_board_for_each_winning_move() {
    let lab = Lab::new();
    lab.text(&solve("--board square:3 --picture moves.svg"));
    assert_eq!(lab.read("moves.svg").matches(">take ").count(), 6);
}

#[test]
fn a_position_that_does_not_fit_its_board_is_refused_by_row() {
    let lab = Lab::new();
    lab.refuses(2, &solve("--board triangle:3 --position o/ooo/ooo"), &["row 2", "'ooo'"]);
    lab.refuses(2, &solve("--position o/oo"), &["row 3", "triangle:6"]);
    lab.refuses(2, &solve("--board triangle:11"), &["64 cells"]);
    lab.write("bad.txt", "square:2\noo\nox\n");
    lab.refuses(2, &solve("bad.txt"), &["bad.txt", "row 2", "'x'"]);
}

#[test]
fn what_cannot_fit_in_memory_is_refused_with_the_amount() {
    let lab = Lab::new();
    lab.refuses(3, &solve("--board square:6 --memory-limit 1GiB"), &["36 coins", " GiB"]);
    lab.refuses(3, &solve("--board square:8"), &["64 coins"]);
    lab.refuses(3, &solve("--variant memo --memory-limit 2MiB"), &["--variant retrograde"]);
    let pieces = ["oo.oo.oo/oo.oo.oo"; 3].join("/......../");
    let flags = format!("--board square:8 --position {pieces} --memory-limit 1GiB");
    lab.refuses(3, &solve(&format!("{flags} --variant retrograde")), &["--variant split"]);
    assert_eq!(lab.json(&solve(&flags))["variant"], "split");
}

#[test]
fn an_impossible_census_is_refused_at_once() {
    let census = ["solve", "coin-games", "--board", "square:8", "--census", "--variant", "plain"];
    Lab::new().refuses(3, &census, &["2^64"]);
}
