"""Django must refuse a query on the event loop, where it would hold up every socket."""

import asyncio

import pytest
from django.core.exceptions import SynchronousOnlyOperation

from accounts.models import User
from tests.support.servers import manage, shared_with_tests

QUERY_ON_THE_LOOP = """
import asyncio
async def count():
    User.objects.count()
asyncio.run(count())
"""


async def count_users():
    return User.objects.count()


def test_it_is_on_in_the_tests_own_process(db):
    with pytest.raises(SynchronousOnlyOperation):
        asyncio.run(count_users())


def test_it_is_on_in_the_processes_that_tests_start(db, monkeypatch):
    """`manage` and `Server` give a process the same environment."""
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    result = manage("shell", "-c", QUERY_ON_THE_LOOP, **shared_with_tests())
    assert "SynchronousOnlyOperation" in result.stderr
