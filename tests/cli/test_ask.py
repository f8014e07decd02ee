import json
import sys

import pytest

from companion.cli.main import main


@pytest.fixture
def ask(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["companion", "ask", *arguments])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code or 0, *capsys.readouterr()

    return run


def test_the_answer_comes_with_its_question_its_rule_and_its_source(ask):
    answers = json.loads(ask("can I refuse to spend my clout", "--json")[1])["answers"]
    assert 1 < len(answers) <= 5 and list(answers[0]) == ["question", "answer", "rule", "source"]
    assert answers[0]["question"] == "May I let my proposal fail and keep my Clout?"
    assert (answers[0]["answer"][:3], answers[0]["rule"], answers[0]["source"]) == ("No,", "must-spend", "rulebook")


def test_the_words_need_no_quotes_and_a_ruling_says_that_it_is_one(ask):
    question, answer, *_ = ask("can", "I", "chain", "translators")[1].splitlines()
    assert question == "May I chain translators?" and answer.strip().startswith("No.") and "Our ruling" in answer


def test_when_nothing_fits_there_is_no_answer(ask):
    assert ask("how do I bake bread", "--json")[:2] == (0, '{"answers": []}\n')
    assert ask("?!")[1].startswith("No answer fits")


def test_twilight_has_its_own_questions(ask):
    assert json.loads(ask("can I bombard the locals", "--twilight", "--json")[1])["answers"][0]["rule"] == "locals"


@pytest.mark.parametrize("arguments", [(), (" ",), ("clout " * 51,)])
def test_no_question_or_an_endless_one_is_bad_input(ask, arguments):
    status, out, error = ask(*arguments, "--json")
    assert (status, out, error.count("\n")) == (2, "", 1) and "QUESTION" in error
