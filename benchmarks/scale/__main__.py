"""Times the product with a million contacts and five million deliveries. See docs/performance.md.

build    makes the data. The other parts do so too, if the folder is new.
routes   times every page and list route.
launch   times the forecast of a campaign to everyone, its first message, and STOPs while it is queued. On a copy.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name

from benchmarks.scale.folder import built, copy_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="where the data is built, and kept for later runs")
    parser.add_argument("part", choices=["build", "routes", "launch"])
    parser.add_argument("--contacts", type=int, default=1_000_000, help="default: %(default)s")
    parser.add_argument("--only", default="", metavar="PATTERN", help="the routes to time, as a regular expression")
    parser.add_argument("--repeats", type=int, default=20, help="visits to each route; default: %(default)s")
    options = parser.parse_args()
    if options.contacts < 1000 or options.repeats < 1:
        parser.error("Give at least 1,000 contacts and 1 repeat.")
    folder = options.folder.resolve()
    # These modules have models, so they cannot be imported before Django is loaded.
    if options.part == "launch":
        # Django is loaded once, for one database. So another process brings the folder up to date.
        build = [sys.executable, "-m", "benchmarks.scale", str(folder), "build", f"--contacts={options.contacts}"]
        if status := subprocess.run(build).returncode:
            sys.exit(status)
        with copy_of(folder):
            resolve_name("benchmarks.scale.launching:time_launch")()
        return
    with built(folder, options.contacts):
        if options.part == "routes":
            resolve_name("benchmarks.scale.visiting:time_routes")(options.only, options.repeats)


if __name__ == "__main__":
    main()
