"""Making what somebody typed safe to show beside other text, without misspelling it."""

import re
import unicodedata

# Other invisible characters stay. Persian, Thai, Indian scripts and emoji are spelt with them.
_UNWANTED = re.compile(
    r"""
    (?P<flag> \U0001F3F4 [\U000E0030-\U000E007A]{3,7} \U000E007F )  # such as Scotland's
    | [\U000E0000-\U000E007F]           # outside a flag, tags are hidden writing
    | [\u202A-\u202E\u2066-\u206F]      # these reorder the text that follows
    | [\x00-\x1F\x7F-\x9F\uD800-\uDFFF\uFEFF\uFFF9-\uFFFB]
    """,
    re.VERBOSE,
)


def one_line(text: str) -> str:
    """Empty if nothing in it can be seen."""
    line = _UNWANTED.sub(r"\g<flag>", " ".join(text.split())).strip()
    is_blank = all(unicodedata.category(letter) in ("Cf", "Zs") for letter in line)
    return "" if is_blank else line
