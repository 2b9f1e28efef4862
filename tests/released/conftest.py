import pytest


@pytest.fixture(scope="session")
def new_folder(tmp_path_factory, static_folder):
    """Makes data folders that share their static files, so that only one server collects them."""

    def make():
        folder = tmp_path_factory.mktemp("released")
        (folder / "static").symlink_to(static_folder)
        return folder

    return make
