"""A backgammon engine: hints, cube decisions, rollouts, matches and their analysis.

Answers are plain dicts and lists, whose types are in `sheshbesh.answers`.
"""

from . import answers
from ._native import VERSION as __version__
from ._native import Engine, Error, Match, Position

__all__ = ["Engine", "Error", "Match", "Position", "__version__", "answers"]
