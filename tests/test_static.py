"""What the style sheets and scripts are held to, since no build step checks them."""

import re
from collections import defaultdict

from games.art import STATIC

# Missing from Safari 15.4, Chrome 105 or Firefox 121, or from any page over plain HTTP.
TOO_NEW = re.compile(
    r"checkVisibility|\.aria[A-Z]|AbortSignal\.(timeout|any)|randomUUID|requestSubmit|showPopover"
    r"|\.(toSorted|toReversed|toSpliced|groupBy|withResolvers|fromAsync)\(|requestIdleCallback"
    r"|startViewTransition|color-mix\(|light-dark\(|@container|subgrid"
    r'|\{ content: "[^"]*" /|(?<!none; )(?<!all; )(?<!-)user-select'
)


def test_a_class_is_defined_by_one_sheet():
    """Others may adjust it within something of their own. One sheet places the table's parts."""
    sheets = defaultdict(set)
    for path in STATIC.glob("css/*.css"):
        rules = re.sub(r"\([^()]*\)", "()", path.read_text())  # a list in :is() defines nothing
        for name in re.findall(r"(?:^|[{},])\s*\.([\w-]+)\s*(?=[{,])", rules, re.M):
            sheets[name].add(path.stem)
    assert sheets["found"] == {"banner"}
    assert {name: its for name, its in sheets.items() if len(its - {"table-layout"}) > 1} == {}


def test_nothing_is_too_new_for_the_browsers_that_the_manual_names():
    paths = [*STATIC.glob("js/*.js"), *STATIC.glob("css/*.css")]
    assert paths
    assert [(it.name, use[0]) for it in paths for use in TOO_NEW.finditer(it.read_text())] == []
