"""RMRS for people: a line for each predication, with its span and arguments, and then the scope constraints."""

import json

from chemlore.rmrs.model import Rmrs


def to_text(rmrs: Rmrs) -> str:
    roles, lines = rmrs.roles(), []
    for anchor, ep in enumerate(rmrs.predications):
        values = ((role, json.dumps(v, ensure_ascii=False) if role == "CARG" else v) for role, v in roles[anchor])
        arguments = "".join(f" {role}({value})" for role, value in values)
        lines.append(f"{ep.label}:{ep.predicate}<{ep.start}:{ep.end}>({ep.variable}){arguments}")
    return "\n".join([*lines, ", ".join(f"{hole} qeq {label}" for hole, label in rmrs.qeqs)]).rstrip()
