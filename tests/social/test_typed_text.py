import pytest

from games.social.typed_text import one_line

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
SPELLINGS = {
    "Persian": "\u0645\u06cc\u200c\u0631\u0648\u0645",
    "Malayalam": "\u0d05\u0d35\u0d28\u0d4d\u200d",
    "Thai": "\u0e44\u0e1b\u200b\u0e21\u0e32",
    "Hebrew": "\u05db\u05df!\u200f",
    "flag": SCOTLAND,
    "emoji": "\U0001f469\u200d\U0001f4bb",
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_invisible_characters_that_spell_something_stay(text):
    assert one_line(text) == text


def test_those_that_hide_or_reorder_text_go():
    assert one_line(f"a\U000e0067\u2067\u202eb{SCOTLAND}\U000e0067") == f"ab{SCOTLAND}"
    assert one_line("\u200c \u200b\u200d") == ""
