"""The least time that this machine needs for some arithmetic and some fresh memory."""

import json
from dataclasses import dataclass
from functools import cache

from racing import binary, machine

NEAR = 1.4
"""A kernel within this factor of its limit has little left to gain."""


@dataclass(frozen=True)
class Rates:
    """What one thread does in a second, at best."""

    multiply_adds: float
    fresh_bytes: float


@dataclass(frozen=True)
class Limit:
    """Work that a kernel cannot avoid. One thread cannot do the two kinds at once."""

    multiply_adds: int
    fresh_bytes: int
    rates: Rates

    @property
    def arithmetic_seconds(self) -> float:
        return self.multiply_adds / self.rates.multiply_adds

    @property
    def memory_seconds(self) -> float:
        return self.fresh_bytes / self.rates.fresh_bytes

    @property
    def seconds(self) -> float:
        return self.arithmetic_seconds + self.memory_seconds


@cache
def measure_rates() -> Rates:
    program = binary.build("thetalab-fractal-matrix", example="machine_limits")
    return Rates(**json.loads(binary.output_of(program, *machine.held_to())))
