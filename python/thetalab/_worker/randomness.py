"""Put random number generators back as they were after the user's imports.

A fork reseeds `random`, and tiny calls draw numbers. Neither may change the input of a later call.
"""

from __future__ import annotations

import functools
import gc
import random
import sys
from typing import Callable


def save() -> list[Callable[[], object]]:
    """For every generator that exists, a function that restores its present state."""
    numpy = sys.modules.get("numpy.random")
    restorers: list[Callable[[], object]] = []
    for value in gc.get_objects():
        # Unlike isinstance, this runs no code of a proxy object.
        classes = type(value).__mro__
        if random.Random in classes and random.SystemRandom not in classes:
            restorers.append(functools.partial(value.setstate, value.getstate()))
        elif numpy and numpy.RandomState in classes:
            restorers.append(functools.partial(value.set_state, value.get_state(legacy=False)))
        elif numpy and numpy.Generator in classes:
            bits = value.bit_generator
            restorers.append(functools.partial(setattr, bits, "state", bits.state))
    return restorers
