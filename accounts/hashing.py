"""Argon2 takes 100 MB for each password, so a process works on one at a time."""

import threading

from django.contrib.auth.hashers import Argon2PasswordHasher

one_at_a_time = threading.RLock()


class PatientArgon2(Argon2PasswordHasher):
    def encode(self, password: str, salt: str) -> str:
        with one_at_a_time:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with one_at_a_time:
            return super().verify(password, encoded)
