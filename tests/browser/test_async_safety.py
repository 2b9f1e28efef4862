import asyncio
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from django.core.exceptions import SynchronousOnlyOperation

from accounts.models import User
from tests.test_async_safety import count_users


def test_only_playwrights_own_loop_may_query_the_database(chromium, server):
    assert User.objects.count() == 0
    with ThreadPoolExecutor() as other_thread, pytest.raises(SynchronousOnlyOperation):
        other_thread.submit(asyncio.run, count_users()).result()
    assert "DJANGO_ALLOW_ASYNC_UNSAFE" not in psutil.Process(server.process.pid).environ()
