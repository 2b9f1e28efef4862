from django import template

register = template.Library()


@register.filter
def along(value: float, top: float) -> str:
    """A place on an axis that ends at `top`, as an SVG length."""
    return f"{100 * value / top:.1f}%"
