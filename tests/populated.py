"""A database in which every one of the product's tables has rows, for upgrade tests.

    python -m tests.populated FILE

writes it as a backup, which `wellsent restore FILE` migrates to whichever release runs it. All of it is invented.
"""

import json
import os
import sys
from importlib import import_module


def main(file):
    # Importing this gives the process a database and a data folder of its own, which Django must find as it loads.
    environment = import_module("tests.environment")
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    import_module("django").setup()
    import_module("django.test.utils").setup_test_environment()
    with environment.cluster.in_use():
        ways_in = import_module("tests.full_workspace").populate()
        import_module("crm.runtime.backups.backing_up").back_up(file)
    print(json.dumps(ways_in, indent=2))


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    main(sys.argv[1])
