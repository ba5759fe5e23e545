"""The types of the answers, which have the fields that the command prints with `--json`.

A pair is by seat. Chances and equities are those of the player who decides; a pass is worth 1.
"""

from typing import Literal, Optional, TypedDict

Seat = Literal["first", "second"]


class Facts(TypedDict):
    """`checkers[seat][point]` counts from that seat's side: 0 is off, and 25 the bar."""

    xgid: str
    gnubg_id: str
    position_id: str
    phase: Literal["opening", "to_roll", "to_move", "doubled", "over"]
    on_roll: Seat
    to_act: Seat
    dice: Optional[str]
    checkers: list[list[int]]
    pips: list[int]
    length: int
    score: list[int]
    crawford_game: bool
    cube: int
    cube_owner: Optional[Seat]
    may_double: bool


class LegalPlay(TypedDict):
    """`position_id` is what the play leaves, with the opponent on roll."""

    play: str
    position_id: str


class Chances(TypedDict):
    """Wins include gammons, and gammons include backgammons."""

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float


class _Basis(TypedDict, total=False):
    trials: int
    exact: bool


class Play(LegalPlay, _Basis):
    """It has `trials` if it was rolled out, and `exact` if it is."""

    equity: float
    ply: int
    chances: Chances


class Cube(_Basis):
    """For the player on roll. If that player may not double, only `no_double` counts."""

    no_double: float
    double_take: float
    double_pass: float
    action: str
    ply: int
    chances: Chances


class Hint(TypedDict, total=False):
    """It has `plays` for a position with dice, and else the other two."""

    plays: list[Play]
    cube: Cube
    may_double: bool


class Estimate(TypedDict):
    mean: float
    standard_error: float
    samples: int


class Line(TypedDict):
    """`equity` has the luck taken out. `chances` are in the order of the fields of `Chances`."""

    line: str
    equity: Estimate
    plain_equity: Estimate
    chances: list[Estimate]


class Rollout(TypedDict):
    trials: int
    truncate: Optional[int]
    lines: list[Line]


class Summary(TypedDict):
    """`notices` say what was skipped or is unusual in a file."""

    games: int
    score: list[int]
    names: list[str]
    length: int
    winner: Optional[Seat]
    notices: list[str]


class Performance(TypedDict):
    """A rating (PR) is 500 times the equity lost per decision."""

    rating: float
    decisions: int
    cube_decisions: int
    checker_rating: float
    cube_rating: float
    checker_loss: float
    cube_loss: float
    doubtful: int
    errors: int
    blunders: int
    luck: float


class _Choice(TypedDict, total=False):
    plays: list[Play]
    cube: Cube


class Decision(_Choice):
    """It has `plays` or `cube`. One that `counts` goes into the rating."""

    made: str
    best: str
    loss: float
    grade: Optional[Literal["doubtful", "error", "blunder"]]
    counts: bool


class Roll(TypedDict):
    dice: str
    luck: float


class _Event(TypedDict, total=False):
    roll: Roll
    decision: Decision


class Moment(_Event):
    """It has a `roll`, a `decision` or both."""

    game: int
    move: int
    seat: Seat
    xgid: str


class Analysis(TypedDict):
    names: list[str]
    score: list[int]
    ply: int
    deep: bool
    players: list[Performance]
    notices: list[str]
    moments: list[Moment]


class Bench(TypedDict):
    """The speeds are at 0, 1 and 2-ply."""

    kernel: str
    decisions_per_second: list[float]
    fingerprint: str
