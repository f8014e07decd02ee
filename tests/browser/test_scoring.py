import json
import struct

EMPIRES = [
    ("Ann", 9, (2, 3, 4), (5, 3), True),
    ("Zoë", 14, (4, 5, 5), (), False),
    ("Cho", 22, (2,), (2,), False),
    ("Иван", 3, (2, 3, 5), (2, 2), False),
]


def test_four_players_are_scored_without_the_keyboard_and_the_game_is_backed_up(phone, tmp_path):
    phone.tap("Score a game", "4 players", "Escalation")
    for seat, (name, *_) in enumerate(EMPIRES, 1):
        phone.type(f"Name {seat}", name)
    phone.tap("Start scoring")
    for name, tokens, planets, techs, battlecruiser in EMPIRES:
        if name != "Ann":
            phone.tap("Next")
        if tokens >= 20:
            phone.tap("More tokens")
        phone.tap(f"{tokens} tokens")
        phone.tap(*(f"Add planet: Fertile {n}" for n in planets), *(f"Add technology: {n}" for n in techs))
        if battlecruiser:
            phone.tap("Battlecruiser")
    phone.sees("Иван, 17 points")
    phone.reload().double_tap("Show the winner")
    phone.sees("Ann and Zoë are level on 28")
    phone.tap("2 Fighters for Zoë", "Show the winner")
    phone.sees("Zoë wins", "2nd Ann, 28 Influence", "3rd Cho, 26 Influence", "4th Иван, 17 Influence")
    assert phone.taps <= sum(len(planets) + len(techs) + 4 for _, _, planets, techs, _ in EMPIRES)

    phone.tap("Share", "As a picture")
    with phone.page.expect_download() as download:
        phone.tap("Send the picture")
    width, height = struct.unpack(">II", download.value.path().read_bytes()[16:24])
    assert 1099 <= width <= 1101 < height

    phone.tap("Back")
    phone.sees("Rematch")
    phone.tap("Back", "Backup tab")
    with phone.page.expect_download() as download:
        phone.tap("Back up everything")
    download.value.save_as(file := tmp_path / "backup.json")
    assert len(json.loads(file.read_bytes())["games"]) == 1
    phone.sees("Last backup today")
    with phone.page.expect_file_chooser() as chooser:
        phone.tap("Import a backup")
    chooser.value.set_files(file)
    phone.sees("1 game already here")
