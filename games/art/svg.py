"""Just enough SVG to write compact markup, with presentation attributes only."""

import re

XMLNS = "http://www.w3.org/2000/svg"

Value = str | float


def num(value: float) -> str:
    # Adding zero turns -0.0, whose sign depends on the platform's rounding, into 0.0.
    return re.sub(r"^(-?)0\.", r"\1.", f"{round(value, 2) + 0:g}")


def tag(name: str, *children: str, **attributes: Value) -> str:
    """An element. `stroke_width` is written `stroke-width`, and `class_` is `class`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{value if isinstance(value, str) else num(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def group(*children: str, **attributes: Value) -> str:
    return tag("g", *children, **attributes)


def part(name: str, *children: str, **attributes: Value) -> str:
    """A drawing to be shown with `use`. Its id starts with k to keep clear of the page's ids."""
    if len(children) == 1 and children[0].count("<") == 1 and not attributes:
        return children[0].replace(" ", f' id="k{name}" ', 1)  # a lone element needs no group
    return group(*children, id=f"k{name}", **attributes)


def use(name: str, **attributes: Value) -> str:
    return tag("use", href=f"#k{name}", **attributes)


def shape(outline: str, fill: str, **attributes: Value) -> str:
    return tag("path", d=outline, fill=fill, **attributes)


def line(course: str, colour: str, width: float, **attributes: Value) -> str:
    return shape(course, "none", stroke=colour, stroke_width=width, **attributes)


def pen(course: str, colour: str, width: float, **attributes: Value) -> str:
    """A line drawn with a round nib."""
    return line(
        course, colour, width, stroke_linecap="round", stroke_linejoin="round", **attributes
    )


def rounded(*children: str, **attributes: Value) -> str:
    """A group in which every line is drawn with a round nib."""
    return group(*children, stroke_linecap="round", stroke_linejoin="round", **attributes)


def disc(x: float, y: float, radius: float, fill: str, **attributes: Value) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **attributes)


def at(x: float, y: float, scale: float = 1) -> str:
    """The transform that puts a drawing's origin at a point."""
    moved = f"translate({num(x)} {num(y)})"
    return moved if scale == 1 else f"{moved}scale({num(scale)})"
