import pytest
from django.core.exceptions import ValidationError

from accounts.nicknames import cleaned

KEPT = [
    "Robin",
    "Zoë O'Neil",
    "Talbot",
    "Padmini",
    "Modesty",
    "J. R. 2",
    "李",
    "Оля",
    "שרה",
    "प्रिया",
]


@pytest.mark.parametrize("name", KEPT)
def test_real_names_are_kept(name):
    assert cleaned(name) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Mary \t Ann\n", "Mary Ann"),
        ("Zoe\N{COMBINING DIAERESIS}", "Zoë"),
        ("\N{FULLWIDTH LATIN CAPITAL LETTER A}nn", "Ann"),
        ("Christopher (Guest)", "Christopher"),
        (" \N{NO-BREAK SPACE}", ""),
    ],
)
def test_it_is_tidied(typed, name):
    assert cleaned(typed) == name


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Thirteen long", "12 characters, and that has 13"),
        ("Ann\N{RIGHT-TO-LEFT OVERRIDE}", "invisible"),
        ("A\N{ZERO WIDTH SPACE}nn", "invisible"),
        ("\N{HANGUL FILLER}", "invisible"),
        ("Ann\N{VARIATION SELECTOR-16}", "invisible"),
        ("Ann\x01", "invisible"),
        ("Ann (staff)", "only letters"),
        ("<b>Ann</b>", "only letters"),
        ("1500", "at least one letter"),
        ("x" + "\N{COMBINING TILDE}" * 6, "accents"),
        ("\N{CYRILLIC CAPITAL LETTER A}dmin", "alphabets"),
        *(
            (name, "bot or for staff")
            for name in ("ADMIN", "Easy bot", "easybot", "TheMod", "a.d.m.i.n", "Stäff 1", "You")
        ),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(ValidationError, match=cause):
        cleaned(typed)
