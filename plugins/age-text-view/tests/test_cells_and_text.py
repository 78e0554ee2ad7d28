import io

import pytest

from age_core import Control, Input
from age_text_view.view import TextView

MINES = {"dig": Control("click"), "flag": Control("rightclick", "f"), "undo": Control("u")}
WORDS = {"say": Control("text"), "submit": Control("enter"), **MINES}


@pytest.fixture
def ask(monkeypatch, capsys):
    def run(typed, controls):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        with TextView() as view:
            return view.ask("Well?", controls), capsys.readouterr().out.splitlines()

    return run


@pytest.mark.parametrize("line", ["q", "quit", "enter", "undo", "u", "dig 1,2", "Go  Nörth", "/usr", "/", "a" * 1000])
def test_at_a_text_control_a_line_arrives_whole(ask, line):
    assert ask(f"{line}\r\n", WORDS)[0] == Input("say", text=line)


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("/quit", None),
        ("/U", "undo"),
        ("", "submit"),
        ("/dig 1,2", Input("dig", at=(1, 2))),
        ("//quit", Input("say", text="/quit")),
    ],
)
def test_at_a_text_control_commands_have_a_slash(ask, line, meaning):
    assert ask(f"{line}\n", WORDS)[0] == meaning


@pytest.mark.parametrize("length", [1001, 10_000])
def test_too_much_text_gets_a_hint_and_the_question_again(ask, length):
    answer, lines = ask("a" * length + "\nb\n", WORDS)
    assert (answer.text, "1,000 characters" in lines[1], len(lines)) == ("b", True, 3)


@pytest.mark.parametrize("line", ["flag 12,5", "flag@12,5", " F 12, 5 "])
def test_a_cell_follows_its_action(ask, line):
    assert ask(f"{line}\n", MINES)[0] == Input("flag", at=(12, 5))


@pytest.mark.parametrize("line", ["dig", "click", "dig 1", "dig a,b", "dig -1,2", "dig 1,2,3", "undo 1,2"])
def test_a_wrong_cell_gets_a_hint_and_the_question_again(ask, line):
    answer, lines = ask(f"{line}\nf\n", MINES)
    assert (answer, lines[1].startswith("Please type dig X,Y")) == ("flag", True)


@pytest.mark.parametrize(("action", "word"), [("quaff", "quit"), ("quit", "/quit")])
def test_the_hint_names_a_way_to_quit_that_the_game_has_not_taken(ask, action, word):
    controls = {action: Control("q")}
    answer, lines = ask(f"what\n{word}\n", controls)
    assert (answer, lines[1].endswith(f"or {word} to quit.")) == (None, True)
    assert ask("q\n", controls)[0] == action
