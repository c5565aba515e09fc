"""A migrated data folder for tests to copy. It is built once for each set of migrations, as that takes seconds."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

from crm.runtime.locks import locked
from crm.runtime.postgres.programs import find_programs

CHECKOUT = Path(__file__).resolve().parents[1]
CACHE = Path(os.environ.get("WELLSENT_TEST_CACHE") or CHECKOUT / ".pytest_cache" / "migrated")
PACKAGES = ("crm", "contacts", "deliveries", "campaigns")
FOLDERS_KEPT = 12


def copy_migrated_data(data_dir):
    shutil.copytree(_migrated(), data_dir, ignore=shutil.ignore_patterns("run", "*.log"), dirs_exist_ok=True)


def _migrated():
    CACHE.mkdir(parents=True, exist_ok=True)
    folder = CACHE / _fingerprint()
    with locked(folder.with_suffix(".lock")):
        if not folder.exists():
            _build(folder)
            _forget_old_folders()
        folder.touch()
    return folder


def _fingerprint():
    migrations = sorted(path for name in PACKAGES for path in (CHECKOUT / name).glob("**/migrations/0*.py"))
    digest = hashlib.sha256(bytes(find_programs(None)))
    for path in [CHECKOUT / "deploy" / "requirements.txt", *migrations]:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _build(folder):
    draft = folder.with_suffix(".new")
    shutil.rmtree(draft, ignore_errors=True)
    env = os.environ | {"DATA_DIR": str(draft), "DJANGO_SETTINGS_MODULE": "crm.settings"}
    try:
        subprocess.run([sys.executable, "manage.py", "migrate", "--verbosity=0"], cwd=CHECKOUT, env=env, check=True)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _forget_old_folders():
    folders = [path for path in CACHE.iterdir() if not path.suffix]
    for folder in sorted(folders, key=lambda path: path.stat().st_mtime)[:-FOLDERS_KEPT]:
        shutil.rmtree(folder, ignore_errors=True)
