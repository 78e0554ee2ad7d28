"""Where a character is on the keyboard, told as what a US keyboard gives there."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping


def _pairs(these: str, those: str) -> dict[str, str]:
    return dict(zip(these, those, strict=True))


_US_SHIFTED = _pairs("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?')

# What only one of the standard layouts gives. A Greek capital sigma is on two keys, and is taken for the one at `s`.
_PLACES = {
    **_pairs("ёйцукенгшщзхъфывапролджэячсмитьбю№", "`qwertyuiop[]asdfghjkl;'zxcvbnm,.#"),
    **_pairs("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    **_pairs("άέήίϊΐόύϋΰώ", "aehiiioyyyv"),
}
# What every layout gives, but these have moved. By the word that begins the Unicode names of the layout's letters.
_MOVED = {"GREEK": _pairs(";:", "qq"), "CYRILLIC": _pairs('";:?.,/', "@$^&/?|")}
_ALPHABET_OF_LANGUAGE = {"el": "GREEK", "ru": "CYRILLIC"}


def with_shift(place: str) -> str:
    return _US_SHIFTED.get(place, place)


def place_of(character: str) -> str:
    """The place of a Russian or Greek character, or "" for any other."""
    place = _PLACES.get(character.lower(), "")
    return with_shift(place) if character.isupper() else place


def alphabet_of(key: str) -> str:
    """Such as "LATIN" or "GREEK", or "" if the key is not a letter."""
    return unicodedata.name(key, "").partition(" ")[0] if len(key) == 1 and key.isalpha() else ""


class LayoutGuess:
    """Places punctuation, for a terminal that sends only characters.

    A Greek keyboard gives `;` at `q`, but a slip onto `;` must not quit for everyone else. So the last letter that
    was typed says which layout is in use; and before there is one, the user's language does.
    """

    def __init__(self, environment: Mapping[str, str]) -> None:
        locale = environment.get("LC_ALL") or environment.get("LC_CTYPE") or environment.get("LANG", "")
        self._alphabet = _ALPHABET_OF_LANGUAGE.get(locale.partition("_")[0], "")

    def hear(self, key: str) -> None:
        self._alphabet = alphabet_of(key) or self._alphabet

    def place_of(self, key: str, *, otherwise: str = "") -> str:
        """`otherwise` is the alphabet to assume while nothing is known."""
        return _MOVED.get(self._alphabet or otherwise, {}).get(key, "")
