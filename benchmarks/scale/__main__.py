"""Times the product with a million contacts and five million deliveries. See docs/performance.md.

python -m benchmarks.scale FOLDER build
"""

import argparse
from pathlib import Path

from benchmarks.scale.folder import built


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="where the data is built, and kept for later runs")
    parser.add_argument("part", choices=["build"])
    parser.add_argument("--contacts", type=int, default=1_000_000, help="default: %(default)s")
    options = parser.parse_args()
    with built(options.folder.resolve(), options.contacts):
        pass


if __name__ == "__main__":
    main()
