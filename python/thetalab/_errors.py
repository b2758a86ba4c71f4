"""What can go wrong, apart from a claim that does not hold."""


class MeasurementError(Exception):
    """The function could not be measured, as when it raises an exception."""

    __module__ = "thetalab"


class MeasurementWarning(UserWarning):
    """The function or its input failed at a large size, and the smaller sizes were judged."""

    __module__ = "thetalab"
