"""A person's name, as it is given. What cannot be shown is left out, and they are told why."""

from __future__ import annotations

import unicodedata

from age_core import AgeError, KeyEvent, name_in_force
from age_web.host.seating import Person
from age_web.protocol import MOST_NAME, tidy_name


def give_name(person: Person, name: str) -> None:
    """A released guest sends its name unchecked, so this one has `?` where it cannot be shown."""
    name = unicodedata.normalize("NFC", name)
    person.name = tidy_name("".join("?" if _fault_in(each) else each for each in name))
    person.complaint = next(filter(None, map(_fault_in, name)), "")


def edit_name(person: Person, event: KeyEvent) -> None:
    draft, key = person.draft or "", event.key if event.kind in ("press", "typed") else ""
    if event.kind == "release":
        return
    person.complaint = ""
    if key == "enter":
        keep_name(person)
    elif key == "escape":
        person.draft = None
    elif key == "backspace":
        person.draft = draft[:-1]
    else:
        typed = event.text or {"space": " "}.get(key, key if len(key) == 1 else "")
        whole = unicodedata.normalize("NFC", draft + "".join(filter(str.isprintable, typed)))
        shown = "".join(each for each in whole if not _fault_in(each))
        too_long = f"A name has {MOST_NAME} characters at most." * (len(shown) > MOST_NAME)
        person.draft, person.complaint = shown[:MOST_NAME], next(filter(None, map(_fault_in, whole)), too_long)


def keep_name(person: Person) -> None:
    if person.draft is not None:
        give_name(person, person.draft)
        person.draft = None


def _fault_in(character: str) -> str:
    try:
        name_in_force(character)
    except AgeError:
        return f"A name cannot have U+{ord(character):04X}: one cell of the screen cannot hold it."
    return ""
