import pytest


@pytest.fixture(scope="session")
def new_folder(tmp_path_factory):
    """Makes data folders that share their static files, so that only one server collects them."""
    static = tmp_path_factory.mktemp("static")

    def make():
        folder = tmp_path_factory.mktemp("released")
        (folder / "static").symlink_to(static)
        return folder

    return make
