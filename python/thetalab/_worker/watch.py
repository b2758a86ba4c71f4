"""Look at the values on each function's dearest line, while the samples come in."""

from __future__ import annotations

import collections
import itertools
import sys
from types import FrameType

from . import operations
from .places import Place, callers, place_of

# A line is looked at when it has this many hits, and again each time that they grow by the factor.
FIRST_LOOK = 2
LOOK_FACTOR = 3
# To wait for a function's next call slows the others, so it is done only for a line this dear.
HITS_TO_WAIT = 10


class Watch:
    def __init__(self) -> None:
        self.hits: dict[tuple[str, str], collections.Counter[int]] = {}
        self.next_look: dict[Place, int] = {}
        self.operations: dict[Place, operations.Operation] = {}
        # These are looked at with the next sample, when the time that it takes is left out.
        self.returned: list[tuple[Place, FrameType]] = []

    def add(self, place: Place, hits: int, frame: FrameType | None) -> None:
        """Count a sample at this place. The call has since gone on to `frame`."""
        sys.setprofile(None)
        while self.returned:
            self.look(*self.returned.pop())
        by_line = self.hits.setdefault((place.file, place.function), collections.Counter())
        by_line[place.line] += hits
        [(line, hits)] = by_line.most_common(1)
        dearest = place._replace(line=line)
        if hits < self.next_look.get(dearest, FIRST_LOOK):
            return
        # The function may have called another since, or it may have returned.
        recent = [it for it in itertools.islice(callers(frame), 2) if is_in(dearest, it)]
        if recent:
            self.look(dearest, recent[0])
        elif hits >= HITS_TO_WAIT:
            self.look_at_next_return(dearest)
        else:
            return
        self.next_look[dearest] = hits * LOOK_FACTOR

    def look_at_next_return(self, place: Place) -> None:
        def on_event(frame: FrameType, event: str, _: object) -> None:
            if event == "return" and is_in(place, frame):
                sys.setprofile(None)
                self.returned.append((place, frame))

        sys.setprofile(on_event)

    def look(self, place: Place, frame: FrameType) -> None:
        if found := operations.largest(frame, place.line):
            self.operations[place] = max(found, self.operations.get(place, found))


def is_in(place: Place, frame: FrameType) -> bool:
    return place_of(frame)._replace(line=place.line) == place
