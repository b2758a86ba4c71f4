//! Boards, positions and settings that the tests share.

use proptest::prelude::*;

use crate::{Board, Coins};

pub(crate) fn board(name: &str) -> Board {
    name.parse().unwrap()
}

/// A board, from crowded to the largest, with up to `most` coins on it.
pub(crate) fn any_position(most: usize) -> impl Strategy<Value = (Board, Coins)> {
    let names = "triangle:4 triangle:5 triangle:6 triangle:10 square:4 square:3x6 square:8 \
                 tactix:4 tactix:5 tactix:2x9 tactix:1x64";
    prop::sample::select(names.split(' ').map(board).collect::<Vec<_>>()).prop_flat_map(
        move |board| {
            let coins: Vec<_> = board.full().cells().map(Coins::at).collect();
            let chosen = prop::sample::subsequence(coins, 0..=most.min(board.cells()));
            chosen.prop_map(move |coins| (board.clone(), coins.into_iter().collect()))
        },
    )
}
