"""What a module in `races` needs to describe its races."""

from racing.model import Entrant, Race, Row, Run, timed, whole_process
from racing.track import Report, Track

__all__ = ["Entrant", "Race", "Report", "Row", "Run", "Track", "timed", "whole_process"]
