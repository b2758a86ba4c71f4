"""The settings of the interpreter and the standard library that change what a call does."""

from __future__ import annotations

import io
import os
import random
import sys
from typing import Any, NamedTuple

DECIMAL_SETTINGS = ("prec", "rounding", "Emin", "Emax")


class Settings(NamedTuple):
    recursion_limit: int
    most_integer_digits: int | None
    random_state: Any
    decimal_context: dict[str, Any]
    # By the logger's name, which is empty for the root.
    logging_levels: dict[str, int]
    logging_disabled_level: int
    has_logging_handler: bool

    @staticmethod
    def current() -> Settings:
        import decimal
        import logging

        loggers = {"": logging.root, **logging.root.manager.loggerDict}
        real = {name: it for name, it in loggers.items() if isinstance(it, logging.Logger)}
        return Settings(
            recursion_limit=sys.getrecursionlimit(),
            most_integer_digits=getattr(sys, "get_int_max_str_digits", lambda: None)(),
            random_state=random.getstate(),
            decimal_context={it: getattr(decimal.getcontext(), it) for it in DECIMAL_SETTINGS},
            logging_levels={name: it.level for name, it in real.items()},
            logging_disabled_level=logging.root.manager.disable,
            has_logging_handler=bool(logging.root.handlers),
        )

    def apply(self) -> None:
        """A module that the measured code has not imported is left alone, which saves time."""
        sys.setrecursionlimit(self.recursion_limit)
        if self.most_integer_digits is not None:
            sys.set_int_max_str_digits(self.most_integer_digits)
        random.setstate(self.random_state)
        if decimal := sys.modules.get("_decimal") or sys.modules.get("decimal"):
            for name, value in self.decimal_context.items():
                setattr(decimal.getcontext(), name, value)
        if logging := sys.modules.get("logging"):
            for name, level in self.logging_levels.items():
                logging.getLogger(name).setLevel(level)
            logging.disable(self.logging_disabled_level)
            # Only a handler makes a logger format its messages, and that may be the costly part.
            if self.has_logging_handler and not logging.root.handlers:
                sink = io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8", "replace")
                logging.root.addHandler(logging.StreamHandler(sink))
