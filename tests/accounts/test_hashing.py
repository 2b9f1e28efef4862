from concurrent.futures import ThreadPoolExecutor, wait

from django.contrib.auth.hashers import Argon2PasswordHasher

from accounts import hashing
from tests.support.cast import PASSWORD


def test_a_password_waits_its_turn_and_is_hashed_just_as_django_would():
    ours, salt = hashing.PatientArgon2(), "s" * 22
    stored = Argon2PasswordHasher().encode(PASSWORD, salt)
    with ThreadPoolExecutor() as beside, hashing.one_at_a_time:
        jobs = [
            beside.submit(ours.encode, PASSWORD, salt),
            beside.submit(ours.verify, PASSWORD, stored),
        ]
        assert not wait(jobs, 0.5).done
    assert [job.result() for job in jobs] == [stored, True]
