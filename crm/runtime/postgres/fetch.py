"""`python -m crm.runtime.postgres.fetch MAJOR PREFIX` installs conda-forge's PostgreSQL into PREFIX."""

import asyncio
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import rattler


async def fetch(major: int, prefix: Path) -> None:
    with TemporaryDirectory(dir=prefix.parent, prefix="download-") as downloads:
        records = await rattler.solve(
            ["conda-forge"],
            [f"postgresql {major}.*"],
            gateway=rattler.Gateway(cache_dir=Path(downloads) / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=Path(downloads) / "packages", show_progress=False)


if __name__ == "__main__":
    asyncio.run(fetch(int(sys.argv[1]), Path(sys.argv[2])))
    # The solver's native threads can crash an interpreter that is shutting down.
    os._exit(0)
