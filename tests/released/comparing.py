def missing_from(now, released, path=""):
    """Where `now` lacks or alters something of `released`. Keys that were added do not count."""
    if isinstance(released, dict) and isinstance(now, dict):
        for key, value in released.items():
            if key in now:
                yield from missing_from(now[key], value, f"{path}/{key}")
            else:
                yield f"{path}/{key} is gone"
    elif isinstance(released, list) and isinstance(now, list) and len(now) == len(released):
        for index, pair in enumerate(zip(now, released, strict=True)):
            yield from missing_from(*pair, f"{path}/{index}")
    elif now != released:
        yield f"{path} was {released!r} and is {now!r}"
