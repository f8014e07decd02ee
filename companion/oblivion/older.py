"""What formats 1 and 2 stored of Oblivion, in today's terms."""

from typing import Any

from companion.core.changes import who
from companion.core.text import continued, count, listed
from companion.oblivion.model import cards
from companion.oblivion.model.by_value import with_line
from companion.oblivion.model.sheet import Conclusion, Result, ScoreLine
from companion.oblivion.model.state import Ending, Player, Politics

Row = dict[str, Any]


def translate(opening: Row, entries: list[Row]) -> None:
    """In place. The entries are every one that was stored, in order."""
    opening.pop("leaders", None)
    _trim(opening)
    opening["ending"] = _fields(opening.get("ending", {}), Ending)
    if sheet := opening.get("sheet"):
        pairs = zip(opening["players"], sheet["lines"], strict=True)
        players = (
            with_line(Player.model_validate(player), ScoreLine(**_fields(line, ScoreLine))) for player, line in pairs
        )
        opening["players"], opening["sheet"] = [each.model_dump(mode="json") for each in players], _conclusion(sheet)
    sheets = [sheet]
    for entry in entries:
        entry["facts"] = [new for fact in entry["facts"] for new in _fact(fact, sheets)]


def _trim(row: Row) -> None:
    """A "most" Agenda left chores, and a Politics role could be saved half resolved."""
    if "chores" in row:
        row["chores"] = [chore for chore in row["chores"] if chore["task"] != "most"]
    if role := row.get("politics"):
        role["closed"] = role.get("spending", False)
        if role.get("done"):
            # It goes on as a role with what is left of the pool, in which the next proposal is still to declare.
            role["assumed"] = role.get("assumed") or not role["declared"]
            role["card"] -= role["spent"]
            role["declared"], *role["further"] = role.get("further") or [None]
            role["fallback"] = None


def _noted(says: str) -> Row:
    return {"kind": "noted", "says": says}


def _whole_line(player: int, line: Row) -> Row:
    return {"kind": "part_entered", "player": player, "part": "", "line": _fields(line, ScoreLine)}


def _politics(fact: Row, role: Row) -> list[Row]:
    leader, paid = who(role["leader"]), fact | {"step": "paid"}
    if fact["step"] == "counted":
        return [_noted(f"{leader} holds {role['own_clout']} Clout")]
    if fact["step"] == "closed":
        return [_noted(f"The pool holds {count(Politics(**role).pool, 'symbol')}"), paid]
    if fact["step"] == "paid" and role["done"][-1]["kind"] == "annex" and role["done"][-1]["planet"] is None:
        return [fact, _noted(f"{leader} annexes a planet")]
    return [fact]


def _fact(fact: Row, sheets: list[Row | None]) -> list[Row]:
    _trim(fact)
    match fact["kind"]:
        case "doubt_set":
            return []
        case "leaders_set":
            leaders, card = [*map(who, fact["players"])], cards.agendas()[fact["agenda"]]
            verb = "have" if leaders[1:] else "has"
            return [_noted(f"{listed(leaders) or 'Nobody'} {verb} the {continued(card.name)}")]
        case "politics_set" if fact["politics"]:
            return _politics(fact, fact["politics"])
        case "traded_set" if fact["traded"] is None:
            return [fact, _noted("The Trade role is entered")]
        case "part_entered":
            return [fact | {"line": _fields(fact["line"], ScoreLine)}]
        case "score_line_set":
            entered = _whole_line(fact["player"], fact["line"])
            if (sheet := sheets[-1]) is None or not sheet.get("final"):
                return [entered]
            sheet["lines"][fact["player"]] = fact["line"]
            return [entered, {"kind": "result_set", "result": _conclusion(sheet)["result"]}]
        case "sheet_set" if fact["sheet"]:
            sheets.append(sheet := fact["sheet"])
            # An unfinished sheet followed the game, but for what had been entered on it.
            lines = enumerate(sheet["lines"] if sheet.get("final") else ())
            return [fact | {"sheet": _conclusion(sheet)}, *(_whole_line(seat, line) for seat, line in lines)]
    return [fact]


def _fields(row: Row, model: Any) -> Row:
    return {field: value for field, value in row.items() if field in model.model_fields}


def _conclusion(sheet: Row) -> Row:
    conclusion = _fields(sheet, Conclusion)
    if sheet.get("final") and not sheet.get("result"):
        conclusion["result"] = _result_of_format_1(sheet).model_dump(mode="json")
    return conclusion


def _result_of_format_1(sheet: Row) -> Result:
    """It stored none. This repeats the scoring of that time, and never changes."""
    lines = [ScoreLine(**_fields(line, ScoreLine)) for line in sheet["lines"]]
    nothing = (None,) * len(lines)
    if sheet.get("outcome") == "abandoned":
        return Result(totals=nothing, ranks=nothing)
    if sheet.get("outcome") == "alternate":
        return Result(totals=nothing, ranks=tuple(1 if seat == sheet["winner"] else 2 for seat in range(len(lines))))
    totals = [each.tokens + sum(each.planets) + sum(each.techs) + 2 * each.battlecruiser + each.other for each in lines]
    scored = list(zip(totals, lines, strict=True))
    unbroken = {total for total, line in scored if line.resources is None and line.fighters is None}
    merits = [
        (total, 0 if total in unbroken else (line.resources or 0) + (line.fighters or 0)) for total, line in scored
    ]
    return Result(totals=tuple(totals), ranks=tuple(1 + sum(other > merit for other in merits) for merit in merits))
