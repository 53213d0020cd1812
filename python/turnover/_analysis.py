"""The description of a game."""

from __future__ import annotations

import json
import math
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

from . import _core
from ._graphs import by_node
from ._puzzle import Source, parts_of
from ._result import count_of
from ._settings import USUAL_SECONDS, Settings, options_of, stone_keys

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, repr=False)
class Analysis:
    """What `analyze` found. A part that was not asked for is `None`."""

    stones: int
    """The stones. A hole is none."""
    buttons: int
    """The buttons. A locked stone is none."""
    nullity: int
    """The number of independent quiet patterns: sets of presses that change nothing."""
    solvable_one_in: int
    """One board in this many is solvable."""
    solutions: int
    """The plans that take a board to any one goal that it can reach."""
    patterns: list[Any] | None = None
    """Independent quiet patterns, each in the shape of a plan."""
    orders: list[int] | None = None
    """For each pattern, how many times it can be added before it is no presses at all."""
    histogram: list[int] | None = None
    """How many boards need 0 presses, 1 press, and so on."""
    worst: int | None = None
    """The most presses that a board needs: with the histogram, or where the two bounds meet."""
    worst_board: Any = None
    """A board that needs them, or else at least `worst_at_least`."""
    chase: dict[str, Any] | None = None
    """The table for chasing the lights. Each of its "rows" has a "bottom" and what to "press"."""
    worst_at_least: int | None = None
    """It is proven that `worst_board` needs at least this many presses."""
    worst_at_most: int | None = None
    """It is proven that no board needs more than this."""

    def __repr__(self) -> str:
        values = ((field.name, getattr(self, field.name)) for field in fields(self))
        shown = (f"{name}={_shown(value)}" for name, value in values if value is not None)
        return f"Analysis({', '.join(shown)})"


def analyze(
    source: Source | None = None,
    *,
    patterns: bool = False,
    histogram: bool = False,
    worst: bool = False,
    chase: bool = False,
    time_limit: float | None = USUAL_SECONDS,
    threads: int | None = None,
    memory: str | None = None,
    **settings: Unpack[Settings],
) -> Analysis:
    """Describes a game: how many of its boards can be solved, and in how many ways.

    >>> analyze(game="lights-out")
    Analysis(stones=25, buttons=25, nullity=2, solvable_one_in=4, solutions=4)

    Args:
        source: A puzzle of the game, as `solve` takes it. With none, the game is played on the
            `size` among the settings, or its own.
        patterns: Whether to give the quiet patterns.
        histogram: Whether to count the boards that need each number of presses.
        worst: Whether to find a hardest board, with bounds on the presses that any board needs.
        chase: Whether to give the table for chasing the lights.
        time_limit: The seconds that each step may take, or `None` for no limit.
        threads: The most threads to use. The default is one for each core.
        memory: The memory for the tables of a search, such as `"512M"`. The default is `"1G"`.
        **settings: The rules: see `Puzzle`.

    Bad input raises `ValueError`, and running out of time `TimeoutError`.
    """
    options = options_of("analyze", settings, time_limit, threads, memory)
    options.update(patterns=patterns, histogram=histogram, worst=worst, chase=chase)
    has_stones = source is not None or stone_keys(settings)
    core, nodes = parts_of(source, settings) if has_stones else (None, None)
    rules = {} if has_stones else settings
    report = _core.analyze(core, {**rules, **options})

    found = json.loads(report)
    for key in ("solvable_one_in", "solutions"):
        found[key] = count_of(found[key])
    if "histogram" in found:
        found["histogram"] = [count_of(count) for count in found["histogram"]]
    if nodes and "worst_board" in found:
        found["worst_board"] = by_node(nodes, found["worst_board"])
    if nodes and "patterns" in found:
        found["patterns"] = [by_node(nodes, pattern) for pattern in found["patterns"]]
    return Analysis(**found)


def _shown(value: object) -> str:
    """As `repr`, which refuses a number of thousands of digits."""
    if isinstance(value, int) and value.bit_length() > 200:
        return f"<about 2**{math.log2(value):.0f}>"
    return repr(value)
