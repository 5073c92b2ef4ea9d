"""A run through the stages, as it stands at the start of one. This is what is saved."""

from __future__ import annotations

from typing import Any, NamedTuple

from tuigrid.games.tanks.fight.battle import Battle
from tuigrid.games.tanks.fight.units import Crew
from tuigrid.games.tanks.measures import (
    DIFFICULTY_NAMES,
    MOST_LIVES,
    MOST_STARS,
    STAGES,
)
from tuigrid.games.tanks.stage import Stage

SAVE_KEY = "run"
CLEARED_KEY = "cleared"  # how many stages have been won, so that the home card reads no records
_MOST_SCORE = 10**9


class Run(NamedTuple):
    """`number` is the stage's, or 0 for the user's own. `name` is shared by a run's battles."""

    number: int
    seed: int
    difficulty: str = "normal"
    crews: tuple[Crew, ...] = (Crew(),)
    name: int = 0

    @classmethod
    def from_json(cls, value: Any) -> Run:
        crews = tuple(Crew(*crew) for crew in value["crews"][:3])
        run = cls(value["stage"], value["seed"], value["difficulty"], crews, value["name"])
        limits = [(run.number, STAGES), (run.name, _MOST_SCORE)]
        for crew in crews:
            limits += zip(crew, (MOST_LIVES, MOST_STARS, _MOST_SCORE), strict=True)
        if not (
            all(type(number) is int and 0 <= number <= most for number, most in limits)
            and type(run.seed) is int
            and run.difficulty in DIFFICULTY_NAMES
            and len(crews) in (1, 2)
            and any(crew.lives for crew in crews)
        ):
            raise ValueError("not a run")
        return run

    def to_json(self) -> dict[str, Any]:
        kept = {"seed": self.seed, "difficulty": self.difficulty, "name": self.name}
        return {"stage": self.number, **kept, "crews": self.crews}

    def battle(self, stage: Stage) -> Battle:
        return Battle(stage, self.seed, self.difficulty, self.crews)

    def after(self, won: Battle) -> Run:
        """At the next stage. A player who is out comes back with one life."""
        crews = tuple(Crew(max(p.lives, 1), p.stars, p.score) for p in won.players)
        return self._replace(number=self.number + 1, crews=crews)
