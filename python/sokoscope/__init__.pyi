from typing import Literal, TypeAlias, TypedDict, overload

from typing_extensions import Unpack

from . import answers
from .answers import Analysis, Creation, Estimate, Finding, Goal, Grade, Listing, Result

__all__ = ["analyze", "answers", "check", "generate", "parse", "rate", "solve"]

_Batch: TypeAlias = list[str] | tuple[str, ...]

# None stands for an option's default.
class _Options(TypedDict, total=False):
    # Which level, from 1, if the text has several.
    level: int | None
    # What other symbols stand for, such as "X=wall B=box". An error may propose one.
    legend: str | None
    # Seconds a level: 60 by default, and 10 for the proof of `check`.
    time: float | None
    # The most levels of a list to run side by side; one for each core by default.
    threads: int | None

class _CheckOptions(_Options, total=False):
    # In LURD letters of any case. Without them the start is judged.
    moves: str | None
    # "all" (the default), "none", or detectors with commas between them.
    deadlocks: str | None
    # Whether to search for a proof that the position is dead.
    proof: bool | None

class _SolveOptions(_Options, total=False):
    # "any" solution by default, or one proved shortest. A pair breaks ties by its second count.
    goal: Goal | None
    # "auto" by default; the others are textbook searches over single moves.
    search: Literal["auto", "classic", "depth-first", "greedy", "astar", "ida-star"] | None
    # For "greedy", "astar" and "ida-star"; "matching" by default.
    heuristic: Literal["zero", "manhattan", "nearest", "matching", "in-order"] | None
    # The text of drawn rules to prune with. Unless all are sound, nothing is claimed proved.
    rules: str | None
    deadlocks: str | None
    # Megabytes a level; 1,024 by default.
    memory: int | None
    # Further seconds for shortening the solution; 0 gives the first one found. By default it
    # takes about as much work as the search did.
    optimize: float | None
    # What `optimize` shortens first under the goal "any"; "pushes" by default.
    prefer: Literal["pushes", "moves", "trips"] | None
    # Whether the answer has an "itinerary".
    trips: bool | None

class _AnalyzeOptions(_Options, total=False):
    # The game so far. The answer is about the position after it, and reviews it.
    moves: str | None
    # The "solution" of the last answer, whole or what is left of it. Hints then keep to it.
    plan: str | None
    memory: int | None

class _RateOptions(_Options, total=False):
    memory: int | None

class _GenerateOptions(TypedDict, total=False):
    # The most columns and rows, outer walls included; "10x10" by default.
    size: str | None
    # Up to 8; 4 by default.
    boxes: int | None
    # "medium" by default. If the size and the boxes do not allow it, the nearest found.
    difficulty: Grade | None
    # How many levels; 1 by default.
    count: int | None
    # With the same options it gives the same levels as the command; a new one by default.
    seed: str | int | None
    threads: int | None

@overload
def parse(text: str, *, legend: str | None = None) -> list[Listing]: ...
@overload
def parse(text: _Batch, *, legend: str | None = None) -> list[list[Listing]]: ...
@overload
def check(xsb: str, **options: Unpack[_CheckOptions]) -> Finding: ...
@overload
def check(xsb: _Batch, **options: Unpack[_CheckOptions]) -> list[Finding]: ...
@overload
def solve(xsb: str, **options: Unpack[_SolveOptions]) -> Result: ...
@overload
def solve(xsb: _Batch, **options: Unpack[_SolveOptions]) -> list[Result]: ...
@overload
def analyze(xsb: str, **options: Unpack[_AnalyzeOptions]) -> Analysis: ...
@overload
def analyze(xsb: _Batch, **options: Unpack[_AnalyzeOptions]) -> list[Analysis]: ...
@overload
def rate(xsb: str, **options: Unpack[_RateOptions]) -> Estimate: ...
@overload
def rate(xsb: _Batch, **options: Unpack[_RateOptions]) -> list[Estimate]: ...
def generate(**options: Unpack[_GenerateOptions]) -> list[Creation]: ...
