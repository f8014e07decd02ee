from companion.twilight.rules import RULES
from tests.browser.positions import save
from tests.twilight.tables import Table, only


def test_the_counter_of_a_third_planet_comes_into_view_on_a_small_phone(new_phone, server):
    save(server.data, Table(dealt=True, mix=only(locals_2=3)).go(planets=3).game, RULES)
    phone = new_phone(375, 667).open(server.url)
    phone.sees("Land on Planet 1")
    phone.drag(180, 450, 0, -300)
    phone.tap("Land on Planet 3", "Land 2")
    phone.sees("Roll the battle")
    top = phone.page.get_by_text("Hostile Locals 2").first.bounding_box()["y"]
    assert 48 < top < 300
