"""Rocks: no outside tool does this job, so the tuned variant races the plain table."""

from collections.abc import Iterator

from racing import Entrant, Race, Row, Track

PILE = "20000"


def races(track: Track) -> Iterator[Race]:
    def run(variant: str, simd: str | None = None) -> Entrant:
        return track.solve(
            PILE,
            PILE,
            variant=variant,
            simd=simd,
            answer=lambda report: (report["outcome"], report["winning_moves"]),
        )

    table = run("table")
    rows = [Row(run("bit-parallel"), table, target=30), Row(run("bit-parallel", "avx512"), table)]
    caveat = "no library does this; the peer is our own plain table"
    yield Race(f"{PILE} × {PILE}, standard game", rows, rounds=3, caveat=caveat)
