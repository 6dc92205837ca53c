import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

from drivers.postgres import Postgres, find_programs
from drivers.servers import Site


def require(found, name):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed.")
    return found


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"prepared_folder", "postgres", "certificate"} & set(item.fixturenames):
            item.add_marker("process")
        if {"postgres", "certificate"} & set(item.fixturenames):
            item.add_marker("deployment")


@pytest.fixture(scope="session")
def prepared_folder(tmp_path_factory):
    """A data folder after the first start, which is slow. Each site gets a copy."""
    with Site(tmp_path_factory.mktemp("prepared") / "data") as site:
        return site.data_dir


@pytest.fixture(scope="session")
def postgres():
    """Its first database is migrated, for sites to copy."""
    require(find_programs(), "PostgreSQL")
    with Postgres(fsync="off") as server:
        Site(server.folder / "site", server.url).run("migrate")
        yield server


@pytest.fixture(scope="session")
def site_maker(request, prepared_folder, tmp_path_factory):
    @contextmanager
    def maker():
        with ExitStack() as stack:

            def make(database="sqlite", **options):
                """A site that has not started yet, on "sqlite", "postgresql" or a database's URL."""
                url = "" if database == "sqlite" else database
                if database == "postgresql":
                    server = request.getfixturevalue("postgres")
                    url = server.new_database(copy_of=server.url)
                folder = shutil.copytree(prepared_folder, tmp_path_factory.mktemp("site") / "data")
                return stack.push(Site(folder, url, **options))

            yield make

    return maker


@pytest.fixture
def new_site(site_maker):
    with site_maker() as make:
        yield make


@pytest.fixture(scope="module")
def new_shared_site(site_maker):
    with site_maker() as make:
        yield make


@pytest.fixture(scope="session")
def nginx():
    return require(shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin"), "nginx")


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    """The folder of a self-signed fullchain.pem and privkey.pem for localhost."""
    folder = tmp_path_factory.mktemp("certificate")
    options = (
        "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    )
    command = f"{options} -keyout privkey.pem -out fullchain.pem".split()
    subprocess.run(
        [require(shutil.which("openssl"), "OpenSSL"), *command], cwd=folder, check=True, capture_output=True
    )
    return folder
