"""What djLint leaves to the author of a template."""

from pathlib import Path

TEMPLATES = Path(__file__).parent.parent / "templates"
LONGEST_LINE = 160


def test_no_line_is_too_long_to_read():
    lengths = {
        f"{path.relative_to(TEMPLATES)}:{number}": len(line)
        for path in TEMPLATES.rglob("*.html")
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1)
    }
    assert lengths
    assert [place for place, length in lengths.items() if length > LONGEST_LINE] == []
