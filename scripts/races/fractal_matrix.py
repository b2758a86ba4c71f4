"""Fractal products against scipy's and MKL's sparse ones, and whole runs from file to file."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy
import scipy.io
import scipy.sparse
import threadpoolctl
from numpy.typing import NDArray

from racing import Entrant, Race, Row, Track, peers, timed, whole_process
from racing.limits import Limit, measure_rates

Matrix = Any
"""A numpy array or a scipy sparse array."""

SIZE = 4096
LARGE_SIZE = 16384
SYMBOLS = {"dense": "dense", "delta": "Δ", "nabla": "∇"}
SCIPY_TARGETS = {"dense": 8, "nabla": 7}
MKL_TARGETS = {"delta": 4.5}
FILES_TARGETS = {"nabla": 2.5}
# By the shape of Y, the factors by which a product's terms and cells grow when n doubles.
TERMS = {"dense": 6, "delta": 5, "nabla": 4}
CELLS = {"dense": 4, "delta": 4, "nabla": 3}


def random_matrix(shape: str, size: int, seed: int) -> Matrix:
    """Positive cells, so that products can be compared to a relative tolerance."""
    rng = numpy.random.default_rng(seed)
    if shape == "dense":
        return rng.uniform(1, 2, (size, size))
    quadrants = [[1, 1], [1, 0]] if shape == "delta" else [[0, 1], [1, 1]]
    matrix = scipy.sparse.csr_array([[1.0]])
    while matrix.shape[0] < size:
        matrix = scipy.sparse.kron(scipy.sparse.csr_array(quadrants), matrix, format="csr")
    matrix.data = rng.uniform(1, 2, matrix.nnz)
    return matrix


def save(path: Path, matrix: Matrix) -> Path:
    if path.suffix == ".mtx":
        scipy.io.mmwrite(path, matrix, symmetry="general")
    else:
        numpy.save(path, matrix.toarray() if scipy.sparse.issparse(matrix) else matrix)
    return path


def load(path: Path) -> Matrix:
    return scipy.io.mmread(path, spmatrix=False) if path.suffix == ".mtx" else numpy.load(path)


def digest(product: Matrix) -> NDArray[numpy.float64]:
    """The product times a random vector, which every cell affects."""
    return numpy.asarray(product @ numpy.random.default_rng(0).uniform(1, 2, product.shape[1]))


def close(ours: NDArray[numpy.float64], peer: NDArray[numpy.float64]) -> bool:
    return bool(numpy.allclose(ours, peer, rtol=1e-11, atol=0))


def mkl(x: Matrix, y: Matrix, dense: bool) -> Entrant:
    name = f"MKL, {'dense' if dense else 'sparse'} result"
    if not peers.HAS_MKL:
        return replace(timed(name, lambda: None), unavailable="needs Linux on x86-64")
    from sparse_dot_mkl import dot_product_mkl

    return timed(name, lambda: dot_product_mkl(x, y, dense=dense), digest)


def product_race(track: Track, shape: str, size: int) -> Race:
    x, y = random_matrix("delta", size, seed=1), random_matrix(shape, size, seed=2)
    x_file = save(track.folder / "x.mtx", x)
    y_file = save(track.folder / ("y.npy" if shape == "dense" else "y.mtx"), y)
    z_file = track.folder / ("z.mtx" if shape == "nabla" else "z.npy")
    # This finds scipy's Matrix Market library only once that has been used.
    libraries = threadpoolctl.ThreadpoolController()

    def thetalab(threads: int = 1, simd: str | None = None) -> Entrant:
        files = (x_file, y_file, "--out", z_file)
        return track.solve(
            *files, threads=threads, simd=simd, answer=lambda _: digest(load(z_file))
        )

    def with_files(threads: int) -> Row:
        def scipy_with_files() -> Matrix:
            with libraries.limit(limits=threads):
                product = load(x_file).tocsr() @ load(y_file)
                save(z_file, product)
            return product

        name = "scipy, with its files" + (f", {threads} threads" if threads > 1 else "")
        theirs = replace(peer(name, scipy_with_files), threads=threads)
        ours = whole_process(thetalab(threads))
        return Row(ours, theirs, FILES_TARGETS.get(shape), agree=close)

    def peer(name: str, work: Callable[[], Matrix]) -> Entrant:
        return timed(name, work, digest)

    workload = f"Δ × {SYMBOLS[shape]}, n = {size}"
    ours, csr = thetalab(), peer("scipy CSR", lambda: x @ y)
    if size == LARGE_SIZE:
        row = Row(ours, csr, memory_target_bytes=1 << 30, agree=close)
        return Race(workload, [row], rounds=2, in_summary=False)
    rows = [
        Row(ours, csr, SCIPY_TARGETS.get(shape), agree=close),
        Row(ours, mkl(x, y, dense=shape != "nabla"), MKL_TARGETS.get(shape), agree=close),
        Row(thetalab(simd="avx512"), csr, agree=close),
        Row(thetalab(threads=2), ours, target=1.6 if shape == "dense" else None, agree=close),
        with_files(threads=1),
        with_files(threads=2),
    ]
    note = (
        "Both sides allocate the product on the clock, and take a dense Y row by row. Rows with "
        "files read X, Y and write Z: as .npy if dense, else as Matrix Market."
    )
    doublings = size.bit_length() - 1
    limit = Limit(TERMS[shape] ** doublings, 8 * CELLS[shape] ** doublings, measure_rates())
    return Race(workload, rows, note=note, limit=limit)


def races(track: Track) -> Iterator[Race]:
    for shape in SYMBOLS:
        yield product_race(track, shape, SIZE)
    yield product_race(track, "nabla", LARGE_SIZE)
