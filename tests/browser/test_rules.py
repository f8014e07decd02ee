from tests.browser.positions import save
from tests.oblivion.tables import Table


def test_a_question_is_typed_letter_by_letter_while_its_answers_come_and_go(new_phone, server):
    save(server.data, Table().lead("survey").game)
    phone = new_phone(320, 568).open(server.url)
    phone.tap("Rules tab")
    phone.type("Search", "w")
    phone.page.keyboard.type("hose turn is it", delay=60)
    phone.sees("Whose turn is it? At this table: Ben leads next")
    phone.tap("Clear the question")
    phone.sees("In force")
