import io

from age_core import Control
from age_text_view.view import TextView


def test_no_escape_in_a_question_or_a_control_is_printed(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("what\nr\n"))
    with TextView() as view:
        view.ask("Well\x1b[2J", {"roll\x9b": Control("r", help="d\xe9\x1b]0;title\x07")})
    assert capsys.readouterr().out.splitlines() == [
        "Well?[2J [r = roll?] what",
        "Please type r or roll? (d\xe9?]0;title?), or q to quit.",
        "Well?[2J [r = roll?] r",
    ]
