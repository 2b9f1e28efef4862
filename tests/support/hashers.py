from django.contrib.auth.hashers import Argon2PasswordHasher


class CheapArgon2(Argon2PasswordHasher):
    """A hash names its own costs, so this hasher and the real one can read each other's."""

    time_cost, memory_cost, parallelism = 1, 8, 1
