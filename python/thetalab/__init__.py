"""Test complexity claims about Python functions by experiment.

    thetalab.assert_time("O(n log n)", dedupe, input=lambda n: list(range(n)))
    thetalab.assert_space("O(n)", dedupe, input="ints")
    result = thetalab.measure(dedupe, input="ints", time="n^2")

The measuring and the judging are done by the `thetalab` binary, which comes with this package.
There is no `assert` statement here for pytest to rewrite: PYTEST_DONT_REWRITE.
"""

from ._assertions import assert_space, assert_time
from ._errors import MeasurementError, MeasurementWarning
from ._measuring import measure
from ._result import Estimate, Measured, Result
from ._worst import Worst

__all__ = [
    "Estimate",
    "Measured",
    "MeasurementError",
    "MeasurementWarning",
    "Result",
    "Worst",
    "assert_space",
    "assert_time",
    "measure",
]
