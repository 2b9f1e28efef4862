from argparse import ArgumentTypeError


def between(kind, least, most):
    """An argparse type."""

    def number(text):
        if not least <= (value := kind(text)) <= most:
            raise ArgumentTypeError(f"must be from {least} to {most}")
        return value

    return number
