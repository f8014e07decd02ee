from companion.twilight.rules import RULES
from tests.browser.harness import both_tap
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


def test_a_point_and_a_die_that_two_people_tell_count_once(new_phone, server):
    save(server.data, Table(dealt=True, mix=only(defense=1)).go(planets=1).game, RULES)
    one, other = new_phone().open(server.url), new_phone().open(server.url)
    both_tap(one, other, "Give a point to Ben", apart_ms=300)
    other.sees("was first", "Ben: 1 of 10")
    one.tap("Land on", "Land 3")
    other.sees("Die 1 of 2")
    other.page.wait_for_timeout(2000)
    both_tap(one, other, "Rolled 7", apart_ms=2000)
    other.sees("was first: The table rolls 7", "Die 2 of 2")
