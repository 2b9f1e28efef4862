"""Which tests are repeated on PostgreSQL, which share a worker, and which go first."""

# The slowest start first, so that the quick ones fill the gaps at the end.
SLOW_FOLDERS = ("operations", "released", "browser")


def really_commits(test):
    """As servers, sockets and races do. A browser adds nothing that a database could change."""
    marker = test.get_closest_marker("django_db")
    by_marker = marker is not None and marker.kwargs.get("transaction", False)
    fixtures = test.fixturenames
    return (by_marker or "transactional_db" in fixtures) and "chromium" not in fixtures


def group_of(test):
    """A file stays on one worker, so that what its tests share is made once."""
    name = f"{test.path.parent.name}.{test.path.stem}"
    return f"{name}.server" if "server" in test.fixturenames else name


def place_of(test):
    """Tests of the shared server stand together, since any other test stops it."""
    folder = test.path.parent.name
    if "server" in test.fixturenames and folder != "browser":
        return len(SLOW_FOLDERS)
    return SLOW_FOLDERS.index(folder) if folder in SLOW_FOLDERS else len(SLOW_FOLDERS) + 1
