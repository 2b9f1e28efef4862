import os

import pytest
from django.conf import settings
from django.core.cache import cache

from tests.support.cast import member, session_of
from tests.support.servers import Server, shared_with_tests
from tests.support.sockets import Page
from tests.support.stores import Missing, PostgreSQL, Redis


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Under CI a skipped test is a failure. {report.longrepr[-1]}"
    return report


def _installed(store, **options):
    try:
        return store(**options)
    except Missing as missing:
        pytest.skip(str(missing))


@pytest.fixture(scope="session")
def postgresql():
    with _installed(PostgreSQL, fsync="off", deadlock_timeout="100ms") as running:
        yield running


@pytest.fixture
def redis():
    with _installed(Redis) as running:
        yield running


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """Each worker has a data folder, and with TEST_DATABASE=postgresql a PostgreSQL, to itself."""
    if settings.ON_POSTGRESQL:
        database = settings.DATABASES["default"]
        database["PORT"] = request.getfixturevalue("postgresql").port
        # Emptying the tables can deadlock with a server's ticker, which should be the one to yield.
        database["OPTIONS"]["options"] = "-c deadlock_timeout=3s"


@pytest.fixture(scope="session")
def django_db_keepdb():
    """It goes with the folder that it is in."""
    return True


@pytest.fixture(autouse=True)
def _fresh_throttles():
    cache.clear()


@pytest.fixture
def ann(db):
    return member("Ann")


@pytest.fixture
def ben(db):
    return member("Ben")


@pytest.fixture
def cat(db):
    return member("Cat")


@pytest.fixture
def dan(db):
    return member("Dan")


class SharedServer:
    """Started on demand, and stopped for any test that must not have a ticker on its database."""

    running = None

    @classmethod
    def start(cls):
        if cls.running is None:
            cls.running = Server(shared_with_tests()).start()
        return cls.running

    @classmethod
    def stop(cls):
        if cls.running:
            cls.running.kill()
            cls.running = None


def _worth_repeating(test):
    """On a second database: whatever uses one, except through a browser."""
    fixtures = set(test.fixturenames)
    uses_one = fixtures & {"db", "transactional_db"} or test.get_closest_marker("django_db")
    is_exempt = "chromium" in fixtures or test.get_closest_marker("sqlite_only")
    return bool(uses_one) and not is_exempt


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if settings.ON_POSTGRESQL:
        config.hook.pytest_deselected(items=[it for it in items if not _worth_repeating(it)])
        items[:] = filter(_worth_repeating, items)
    items.sort(key=lambda item: "server" in item.fixturenames)


@pytest.fixture(autouse=True)
def _no_stray_server(request):
    if "server" not in request.fixturenames:
        SharedServer.stop()


@pytest.fixture(scope="session")
def _stop_server_at_the_end(django_db_setup):
    yield
    SharedServer.stop()


@pytest.fixture
def server(transactional_db, _stop_server_at_the_end):
    """A real server on the tests' database. A traceback in its log fails the test."""
    running = SharedServer.start()
    already = len(running.log)
    yield running
    assert "Traceback" not in running.log[already:], running.log[already:]


@pytest.fixture
def own_server(transactional_db):
    """Makes servers that the test may stop, kill and start again."""
    made = []

    def make(**environment):
        made.append(Server(shared_with_tests() | environment))
        return made[-1].start()

    yield make
    for running in made:
        running.kill()


@pytest.fixture
def join():
    """Opens a game's socket as a user, a session key or nobody, and reads the first frame."""
    pages = []

    def open_page(server, game, who=None, **options):
        session = who if who is None or isinstance(who, str) else session_of(who)
        pages.append(Page(server, f"/ws/game/{game.id}/", session, **options))
        return pages[-1].reach(0)

    yield open_page
    for page in pages:
        page.close()
