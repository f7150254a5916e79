"""A Sokoban solver, position analyser, deadlock checker, level reader and level generator.

The keywords are the options of the `sokoban` command, and the answers are its JSON, as
`sokoscope.answers` describes it. Given a list of texts, a function returns a list of answers.
An invalid level or move is an answer with an `error`; a text without a level, or a bad option,
raises `ValueError`.
"""

import json
import math
import numbers
import os
from collections.abc import Callable
from typing import Any

from . import _engine, answers

__all__ = ["analyze", "answers", "check", "generate", "parse", "rate", "solve"]

_Texts = str | list[str] | tuple[str, ...]


def parse(text: _Texts, *, legend: str | None = None) -> Any:
    """Read the levels of an XSB, SOK or SLC text, or of source code."""
    options = json.dumps({} if legend is None else {"legend": _plain(legend)})
    return _answer(text, lambda texts: _engine.parse(texts, options))


def check(xsb: _Texts, **options: object) -> Any:
    """Replay moves, and tell whether and why a position is dead.

    Options: level, legend, moves, deadlocks, proof, time, threads.
    """
    return _call("check", xsb, options)


def solve(xsb: _Texts, **options: object) -> Any:
    """Solve a level, or a list of levels side by side.

    Options: level, legend, goal, search, heuristic, rules, deadlocks, time, memory, threads,
    optimize, prefer, trips.
    """
    return _call("solve", xsb, options)


def analyze(xsb: _Texts, **options: object) -> Any:
    """Judge a position: the verdict, the moves to go, the value of each step, and a hint.

    Options: level, legend, moves, plan, time, memory, threads.
    """
    return _call("analyze", xsb, options)


def rate(xsb: _Texts, **options: object) -> Any:
    """Estimate how hard a level is for a person.

    Options: level, time, memory, threads.
    """
    return _call("rate", xsb, options)


def generate(**options: object) -> Any:
    """Make a list of new levels, each with a shortest solution.

    Options: size, boxes, difficulty, count, seed, threads.
    """
    if options.get("seed") is None:
        options["seed"] = os.urandom(4).hex()
    # JSON would round a long number.
    elif isinstance(seed := options["seed"], numbers.Integral):
        options["seed"] = str(seed)
    return [json.loads(answer) for answer in _engine.generate(_written(options))]


def _call(name: str, xsb: _Texts, options: dict[str, object]) -> Any:
    return _answer(xsb, lambda texts: _engine.call(name, texts, _written(options)))


def _written(options: dict[str, object]) -> str:
    return json.dumps({key: _plain(value) for key, value in options.items() if value is not None})


def _answer(given: _Texts, engine: Callable[[list[str]], list[str]]) -> Any:
    if isinstance(given, str):
        return json.loads(engine([given])[0])
    if not isinstance(given, list | tuple) or not all(isinstance(text, str) for text in given):
        raise TypeError("expected the levels as a str, or as a list of str")
    return [json.loads(answer) for answer in engine(list(given))]


def _plain(value: object) -> object:
    """An option as JSON can hold it. For what it cannot, the engine refuses None by name."""
    if isinstance(value, str | int):
        return value
    # NumPy's numbers are among these.
    if isinstance(value, numbers.Integral):
        return int(value)
    return float(value) if isinstance(value, numbers.Real) and math.isfinite(value) else None
