"""The result of a game in format 1, which stored none. It repeats the scoring of that time, and never changes."""

from companion.oblivion.model.sheet import Result, ScoreSheet


def result_then(sheet: ScoreSheet) -> Result:
    lines, nothing = sheet.lines, (None,) * len(sheet.lines)
    if sheet.outcome == "abandoned":
        return Result(totals=nothing, ranks=nothing)
    if sheet.outcome == "alternate":
        return Result(totals=nothing, ranks=tuple(1 if seat == sheet.winner else 2 for seat in range(len(lines))))
    totals = [each.tokens + sum(each.planets) + sum(each.techs) + 2 * each.battlecruiser + each.other for each in lines]
    scored = list(zip(totals, lines, strict=True))
    unbroken = {total for total, line in scored if line.resources is None and line.fighters is None}
    merits = [
        (total, 0 if total in unbroken else (line.resources or 0) + (line.fighters or 0)) for total, line in scored
    ]
    return Result(totals=tuple(totals), ranks=tuple(1 + sum(other > merit for other in merits) for merit in merits))
