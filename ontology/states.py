"""Whether a compound is liquid or solid at room temperature, by what is reported of it."""

import re
from typing import Literal

from chemlore.chemistry.model import Compound, Property

ROOM = 20, 25  # °C

State = Literal["liquid", "solid"]
_LIQUID = re.compile(r"(?i)(?:oil|liquid|syrup)$")
_NEITHER = re.compile(r"(?i)(?:gum|semisolid)$")


def states(compound: Compound, text: str) -> set[State]:
    """Both, where reports disagree. What melts below room temperature is liquid only if it is known not to be a gas."""
    found = set[State]()
    for look in (p.span.of(text) for p in compound.reported(Property) if p.kind == "appearance"):
        found |= {"liquid"} if _LIQUID.search(look) else set() if _NEITHER.search(look) else {"solid"}
    for mp in compound.melting_points:
        if (mp.value.low or 0) > ROOM[1]:
            found.add("solid")
        elif mp.value.high is not None and mp.value.high < ROOM[0] and (compound.value("bp") or 0) > ROOM[1]:
            found.add("liquid")
    return found
