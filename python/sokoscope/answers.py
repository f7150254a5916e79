"""The types of the answers, which are plain dictionaries."""

from typing import Literal, TypedDict

Goal = Literal["any", "pushes", "moves", "pushes-moves", "moves-pushes"]
Grade = Literal["easy", "medium", "hard", "expert"]
Detector = Literal["corner", "dead-square", "freeze", "diagonal", "matching", "corral", "pattern"]
# "solvable" and "dead" are proved.
Verdict = Literal["solvable", "dead", "unknown"]
# [row, column], from 0, in the "xsb" that `parse` gives.
Cell = list[int]


class _Named(TypedDict):
    level: int
    title: str | None


class Listing(_Named, total=False):
    """A level of a text. An invalid one has `error`, and a valid one all the other fields."""

    author: str | None
    width: int
    height: int
    boxes: int
    xsb: str
    # Those saved in the text, unchecked.
    solutions: list[str]
    # Only if something was left out in reading it, such as box weights.
    note: str
    error: str


class Deadlock(TypedDict):
    # "search" if no detector sees it.
    kind: Detector | Literal["search"]
    # How many moves had been made.
    at_move: int
    # The guilty ones.
    boxes: list[Cell]
    why: str


class Push(TypedDict):
    box: Cell
    push: Literal["L", "U", "R", "D"]


class ProofCase(Push):
    step: int


class ProofStep(TypedDict):
    """A few boxes that are dead, by a rule or because each push leads to another step."""

    boxes: list[Cell]
    player: Cell
    rule: Detector | None
    cases: list[ProofCase]
    empty_goal: Cell | None
    why: str


class TripCase(TypedDict):
    """Everything that can be tried with a box, or with a few that fare alike."""

    # How many cases lead up to it.
    depth: int
    name: str
    # The boxes that matter as it begins.
    boxes: list[Cell]
    player: Cell
    # The boxes whose pushes it is about.
    movers: list[Cell]
    # Where its trips lead without getting a box stuck.
    stops: list[Cell]
    # An example, and the boxes at fault after it.
    pushes: list[Push]
    at_fault: list[Cell]
    why: str


class Account(TypedDict):
    """The cases that follow a deadlock's sentence when it is told."""

    empty_goal: Cell | None
    # At most 12. Each is followed by those that go on from it.
    cases: list[TripCase]
    # Whether they are the whole argument, and not only the best tries.
    complete: bool
    # The time to watch it.
    seconds: int


class _Proved(TypedDict, total=False):
    # Present if it was asked for, and None if none was found.
    proof: list[ProofStep] | None
    # Present along with it, and None unless the position is dead.
    account: Account | None


class Finding(_Proved):
    """The answer of `check`."""

    level: int
    legal: bool
    solved: bool
    # The moves, with exactly the pushes in upper case.
    solution: str | None
    moves: int | None
    pushes: int | None
    error: str | None
    # None does not mean solvable.
    deadlock: Deadlock | None


class Trip(TypedDict):
    """A run of pushes of one box."""

    box: Cell
    to: Cell
    # Every cell that the box stands on, in order.
    route: list[Cell]
    # The walk to the box, and its pushes.
    moves: str
    why: str


class _Told(TypedDict, total=False):
    # The trips of the solution. It is present under `trips=True`.
    itinerary: list[Trip]


class _Searched(_Named):
    # "unsolvable" is a proof; "exhausted" means that only incomplete searches ran out.
    status: Literal["solved", "unsolvable", "time", "memory", "exhausted", "invalid"]
    # The best found, in LURD letters with the pushes in upper case.
    solution: str | None
    moves: int | None
    pushes: int | None
    trips: int | None
    # The goal that was proved.
    optimal: Goal | None
    seconds: float
    error: str | None


class Result(_Searched, _Told):
    """The answer of `solve`."""

    # In moves under a textbook search or a goal that puts them first, else in pushes.
    lower_bound: int | None
    expanded: int
    generated: int
    duplicated: int
    # Positions dropped, by detector and under "rules" by the drawn rules.
    pruned: dict[str, int]


class Estimate(_Searched):
    """The answer of `rate`."""

    # In points, if there is a solution.
    difficulty: int | None
    grade: Grade | None


class Creation(TypedDict):
    """A level from `generate`."""

    level: int
    seed: str
    xsb: str
    # It is proved to have the fewest moves.
    solution: str
    moves: int
    pushes: int
    trips: int
    # In points, as `rate` gives them.
    difficulty: int
    grade: Grade


class Value(TypedDict):
    verdict: Verdict
    # The moves to go, if proved.
    fewest_moves: int | None


class Loss(TypedDict):
    # From 1.
    at_move: int
    # The moves wasted there, or None for the move that lost the game.
    lost: int | None


class Stage(TypedDict):
    """One stage of a hint."""

    kind: Literal["winnable", "idea", "box", "route", "go-back"]
    text: str
    # The boxes and goals that it is about.
    squares: list[Cell]
    # The floor that is shut off, or the goals that must wait.
    area: list[Cell]
    # Under "route": the box's squares, and the player's moves.
    route: list[Cell]
    moves: str | None
    # Under "go-back": the most moves of the game after which it is proved solvable.
    back_to: int | None


class Moment(TypedDict):
    """A trip that lost moves or the game. Where it is not exact, it may be several."""

    # The moves made before it, and after it.
    start: int
    end: int
    # The moves that it wasted, or None if it lost the game.
    lost: int | None
    # If False, it lost at least that many, or lost the game in one of its trips.
    is_exact: bool
    # What it cost, and what was better.
    text: str
    advice: str
    played: Trip | None
    better: Trip | None
    # A solution from its start that avoids the loss.
    solution: str


class Analysis(_Named, Value):
    """The answer of `analyze`."""

    # The best moves known from here.
    solution: str | None
    # The value after each of "l", "u", "r" and "d", or None if that step is blocked.
    steps: dict[str, Value | None]
    hint: Trip | None
    # The hint in stages, or in a dead position how far to go back.
    stages: list[Stage]
    # None without `moves`.
    review: list[Loss] | None
    # If False, only the losses that are proved are listed.
    review_complete: bool | None
    # The trips that lost something, in order. None without `moves`.
    moments: list[Moment] | None
    seconds: float
    error: str | None
