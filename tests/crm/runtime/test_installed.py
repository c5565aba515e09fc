"""The product, installed outside the checkout. Its dependencies are borrowed from this environment, to stay quick."""

import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.product import CHECKOUT, Product

PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
SOURCES = ["crm", "contacts", "deliveries", "campaigns", "templates"]


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def wheel_of(source):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", source.parent / "dist", source)
    return next((source.parent / "dist").glob("*.whl"))


def git_url_of(source):
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-verify", "-m", "Everything"]):
        run(*git, *arguments, cwd=source)
    return f"git+{source.as_uri()}"


def install(tmp_path, package_of):
    """The environment, and where in it each of the checkout's files should now be."""
    source, environment = tmp_path / "source", tmp_path / "venv"
    for name in SOURCES:
        shutil.copytree(CHECKOUT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(CHECKOUT / name, source)
    venv.create(environment, symlinks=True)
    site_packages = next(environment.glob("lib/*/site-packages"))
    (site_packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip = [environment / "bin" / "python", "-m", "pip", "install", "--disable-pip-version-check", "--no-cache-dir"]
    pip += ["--no-compile"]
    run(*pip, "--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed", package_of(source), cwd=tmp_path)
    wanted = {path.relative_to(source) for name in SOURCES for path in (source / name).rglob("*") if path.is_file()}
    shutil.rmtree(source)

    places = {path: site_packages / ("crm" if path.parts[0] == "templates" else "") / path for path in wanted}
    return environment, places


def test_a_copy_installed_from_git_has_every_file_and_the_command(tmp_path):
    environment, installed = install(tmp_path, git_url_of)
    assert [path for path, copy in installed.items() if not copy.exists()] == []
    assert run(environment / "bin" / "wellsent", "--version") == f"wellsent {PROJECT['version']}\n"


def test_a_copy_installed_from_a_wheel_serves_pages_and_static_files(tmp_path):
    environment, installed = install(tmp_path, wheel_of)
    site_packages = next(environment.glob("lib/*/site-packages"))
    assert [path for path, copy in installed.items() if not copy.exists()] == []
    with Product(program=[environment / "bin" / "wellsent"], first_start=True) as product:
        assert product.children()["web"].cwd() == str(site_packages.resolve())
        assert product.is_healthy()
        assert "Wellsent" in product.get("/", follow_redirects=True).raise_for_status().text
        static_file = min(path for path in installed if path.parts[:2] == ("crm", "static") and path.suffix == ".css")
        assert product.get(f"/{static_file.relative_to('crm')}").content == installed[static_file].read_bytes()


@pytest.mark.parametrize(
    ("export", "wanted"),
    [
        ("deploy/requirements.txt", PROJECT["dependencies"]),
        ("tests/requirements.txt", PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]),
    ],
)
def test_the_pinned_requirements_cover_the_project_and_name_no_address(export, wanted):
    text = (CHECKOUT / export).read_text()
    pins = dict(line.split()[0].split("==") for line in text.splitlines() if not line.startswith("#"))
    unmet = [
        str(need)
        for need in map(Requirement, wanted)
        if (pin := pins.get(canonicalize_name(need.name))) is None or pin not in need.specifier
    ]
    assert unmet == [], "Run `make requirements`."
    assert "://" not in text
