"""What it takes to run the product on one machine: its data folder, its PostgreSQL and its processes."""

from pathlib import Path

# Child processes start here, so that they find this copy of the product and nothing in the user's current folder.
PACKAGE_ROOT = Path(__file__).resolve().parents[2]
