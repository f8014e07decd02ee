"""The lessons' pictures. Roles and seats have the pictures that they have on the table screen."""

import flet as ft

from companion.oblivion.model.words import FACES, Role
from companion.ui.kit import theme as t
from companion.ui.kit.picture import BLUE, CARD, EDGE, GOLD, PALE, WHITE, Picture, Point
from companion.ui.oblivion.looks import INFLUENCE, ROLE_COLORS

GOLD_CARD = "#4a3b1c"
SILVER, POLITICS = ROLE_COLORS["politics"], ft.Icons.ACCOUNT_BALANCE


def _symbol(picture: Picture, at: Point, role: Role, radius: float = 13) -> None:
    picture.piece(at, radius, f"role-{role}")


def _seat(picture: Picture, at: Point, seat: int, radius: float = 16) -> None:
    picture.piece(at, radius * 1.2, f"seat-{seat}")


def _agenda(picture: Picture, at: Point, size: Point, piece: str, active: bool = False) -> None:
    x, y = at
    picture.card(at, size, GOLD_CARD if active else CARD, GOLD if active else EDGE)
    picture.piece((x, y - 9), 14, piece)
    for below, half in ((13, size[0] * 0.3), (20, size[0] * 0.18)):
        picture.line((x - half, y + below), (x + half, y + below), t.tint(WHITE, 0.3), 2.5)


def clout(picture: Picture) -> None:
    picture.glow((72, 112), 100, "#8f6bff")
    picture.polygon([(46, 60), (60, 66), (72, 58), (84, 66), (98, 60), (84, 90), (60, 90)], "#8b72e6")
    picture.planet((72, 123), 44, "#a48cf5", "#6248c4")
    picture.line((56, 82), (88, 82), GOLD, 6)
    picture.line((86, 83), (104, 94), GOLD, 2.5)
    picture.line((86, 83), (96, 102), GOLD, 2.5)
    picture.icon((70, 124), POLITICS, 36, WHITE)
    picture.arrow((76, 52), (158, 44), PALE, via=(104, 10), dashed=True)

    picture.glow((190, 82), 70, SILVER)
    picture.glow((296, 82), 70, ROLE_COLORS["survey"])
    _symbol(picture, (190, 82), "politics", 36)
    _symbol(picture, (296, 82), "survey", 36)
    picture.icon((243, 84), ft.Icons.SYNC, 22, WHITE)
    picture.label((190, 146), "One side:\nPolitics")
    picture.label((296, 146), "The other:\none of six roles")
    for place, face in enumerate(FACES):
        x = 40 + 56 * place
        _symbol(picture, (x, 196), face, 15)
        picture.label((x, 224), face.title(), 12, PALE)


def tile(picture: Picture) -> None:
    picture.glow((278, 130), 135, GOLD)
    sides = (
        (82, "Plain", CARD, EDGE, "Draw\n1 Clout", "Swap 1\nResource"),
        (278, "Improved", GOLD_CARD, GOLD, "Draw 2,\ndiscard 1", "Swap up\nto 2"),
    )
    for x, name, fill, edge, draw, swap in sides:
        picture.label((x, 26), name, 16, WHITE if fill == CARD else GOLD, bold=True)
        picture.card((x, 112), (132, 136), fill, edge)
        _symbol(picture, (x - 36, 77), "politics", 17)
        picture.label((x + 22, 78), draw)
        picture.label((x, 112), "or", 12, PALE)
        picture.line((x - 52, 113), (x - 14, 113), edge, 1)
        picture.line((x + 14, 113), (x + 52, 113), edge, 1)
        picture.icon((x - 45, 140), ft.Icons.WATER_DROP, 22, "#6cb6ff")
        picture.icon((x - 28, 154), ft.Icons.ECO, 22, "#7fdca0")
        picture.label((x + 22, 147), swap)
    _symbol(picture, (180, 88), "research", 15)
    picture.arrow((158, 118), (202, 118), WHITE)
    picture.label((180, 143), "3\nResearch", 12)
    picture.label((82, 207), "Yours from\nthe start", 13, PALE)
    picture.coin((228, 206), 13, GOLD, POLITICS)
    picture.label((296, 207), "A lasting symbol,\nand Annex at 7", 13, GOLD)


def agendas(picture: Picture) -> None:
    size, columns = (60, 64), (62, 136, 210, 284)
    upcoming = ("role-survey", "planet-fertile", "role-warfare", "role-trade")
    picture.glow((62, 178), 80, GOLD)
    picture.label((180, 18), "Upcoming: waiting for support", 13, BLUE, bold=True)
    picture.label((180, 224), "Active: rules for everyone", 13, GOLD, bold=True)
    for x, cost, piece in zip(columns, "5432", upcoming, strict=True):
        _agenda(picture, (x, 68), size, piece)
        picture.coin((x - 26, 41), 10, SILVER, cost)
    for x in columns[2:]:
        picture.card((x, 178), size, None)
    _agenda(picture, (62, 178), size, "influence", active=True)
    _agenda(picture, (136, 178), size, "role-colonize", active=True)
    for x, cost in zip(columns, "5432", strict=True):
        picture.coin((x - 26, 151), 10, SILVER, cost)
    picture.arrow((136, 104), (68, 141), GOLD, via=(130, 124))
    picture.label((170, 122), "Activate", 13, GOLD)
    picture.arrow((320, 68), (346, 68), PALE, dashed=True)
    picture.arrow((320, 178), (346, 178), PALE, dashed=True)


def politics(picture: Picture) -> None:
    picture.glow((296, 96), 95, GOLD)
    picture.glow((190, 96), 70, BLUE)
    givers = (("Leader", 1, 40), ("Follows", 2, 96), ("Follows", 1, 152))
    for seat, (part, symbols, y) in enumerate(givers):
        _seat(picture, (38, y - 4), seat)
        picture.label((38, y + 23), part, 12, PALE)
        for place in range(symbols):
            _symbol(picture, (80 + 26 * place, y), "politics", 11)
    picture.arrow((100, 40), (166, 62), BLUE, via=(142, 38))
    picture.arrow((124, 96), (148, 96), BLUE)
    picture.arrow((100, 152), (166, 130), BLUE, via=(142, 154))
    picture.circle((190, 96), 35, CARD)
    picture.ring((190, 96), 35, BLUE, 2.5)
    picture.label((190, 89), "4", 32, bold=True)
    picture.label((190, 114), "pool", 12, PALE)
    picture.arrow((232, 96), (254, 96), GOLD)
    _agenda(picture, (298, 96), (72, 84), "influence", active=True)
    picture.coin((266, 58), 12, SILVER, "4")
    picture.label((298, 154), "It passes", 14, GOLD, bold=True)
    picture.card((180, 210), (328, 38))
    for place, face in enumerate(FACES[::2]):
        _symbol(picture, (38 + 25 * place, 209), face, 11)
    picture.label((222, 210), "Followers draw 1 Clout per symbol")


def annex(picture: Picture) -> None:
    picture.planet((74, 104), 46, "#59648f", "#252f52")
    picture.ring((74, 104), 55, EDGE, dashed=True)
    picture.icon((74, 104), ft.Icons.QUESTION_MARK, 36, PALE)
    picture.label((74, 188), "Face down,\nAnnex cost 4", 14, PALE)
    for at in ((138, 56), (162, 44), (188, 44), (212, 56)):
        _symbol(picture, at, "politics", 12)
    picture.arrow((138, 104), (210, 104), WHITE, via=(174, 72))
    picture.label((174, 122), "Annex", 15, bold=True)
    picture.glow((278, 104), 115, GOLD)
    picture.piece((280, 104), 68, "planet-prestige")
    for at, size in (((330, 44), 24), ((310, 28), 13), ((342, 146), 15)):
        picture.icon(at, INFLUENCE, size, GOLD)
    picture.label((278, 188), "Face up: yours,\nand it scores", 14, GOLD)


def last_round(picture: Picture) -> None:
    picture.glow((250, 128), 140, GOLD)
    picture.card((92, 128), (152, 64))
    picture.card((268, 128), (152, 64), GOLD_CARD, GOLD)
    for left in (44, 220):
        for seat in range(3):
            _seat(picture, (left + 48 * seat, 127), seat, 18)
    picture.arrow((172, 128), (187, 128), WHITE)
    picture.coin((44, 40), 18, "#ffa69e", ft.Icons.HOURGLASS_BOTTOM)
    picture.label((126, 40), "The end is\ntriggered here", 14)
    picture.arrow((44, 66), (44, 102), "#ffa69e")
    picture.glow((316, 42), 46, GOLD)
    picture.icon((316, 42), ft.Icons.EMOJI_EVENTS, 44, GOLD)
    picture.arrow((316, 102), (316, 70), GOLD)
    picture.label((92, 190), "Finish\nthis round", 16, bold=True)
    picture.label((268, 190), "Then play\none more", 16, GOLD, bold=True)
