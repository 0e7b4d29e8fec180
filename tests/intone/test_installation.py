"""The built wheel, as a user's own project meets it."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.xdist_group("installation")

ROOT = Path(__file__).parents[2]
LINKED = ("export", "middleware", "persona_store", "training")


def built_wheel(folder, *, has_links):
    """Build from a copy of the source. Without links it is a clone on Windows, where each is a file with its target."""
    source = folder / "source"
    for name in ("intone", *LINKED):
        shutil.copytree(ROOT / name, source / name, symlinks=True, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    if not has_links:
        for name in LINKED:
            (source / "intone" / name).unlink()
            (source / "intone" / name).write_text(f"../{name}")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=source, check=True)
    [wheel] = folder.glob("*.whl")
    return zipfile.ZipFile(wheel)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    with built_wheel(tmp_path_factory.mktemp("wheel"), has_links=True) as built:
        yield built


def test_the_wheel_holds_intone_alone(wheel):
    names = wheel.namelist()
    assert {name.split("/")[0] for name in names if ".dist-info/" not in name} == {"intone"}
    assert len(names) == len(set(names))
    assert {"intone/export/builtin/styler.safetensors", *(f"intone/{name}/__init__.py" for name in LINKED)} <= set(
        names
    )


def test_a_clone_without_links_builds_the_same_wheel(wheel, tmp_path):
    with built_wheel(tmp_path, has_links=False) as other:
        assert {each.filename: each.CRC for each in other.infolist()} == {
            each.filename: each.CRC for each in wheel.infolist()
        }


def test_it_works_beside_a_projects_own_modules_of_the_same_names(wheel, tmp_path):
    installed = tmp_path / "installed"
    project = tmp_path / "project"
    wheel.extractall(installed)
    (project / "training").mkdir(parents=True)
    for name in ("middleware.py", "export.py", "persona_store.py", "training/__init__.py"):
        (project / name).write_text("raise SystemExit('the project’s own module was imported')", "utf-8")
    # With -S no .pth file is read, so an editable install of this clone cannot stand in for the wheel.
    paths = os.pathsep.join([str(installed), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")])
    environment = os.environ | {"PYTHONPATH": paths, "INTONE_STORE": str(tmp_path / "store.db")}

    def python(*words):
        command = [sys.executable, "-S", *words]
        return subprocess.run(
            command, cwd=project, env=environment, stdout=subprocess.PIPE, text=True, check=True
        ).stdout

    found = python("-c", "import inspect; from intone import Restyler; print(inspect.getfile(Restyler))")
    assert Path(found.strip()).is_relative_to(installed)
    assert "sunny" in python("-m", "intone", "persona", "list")
