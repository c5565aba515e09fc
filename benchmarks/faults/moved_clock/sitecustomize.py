"""With this folder on PYTHONPATH, each of the product's processes lives CLOCK_BEHIND_SECONDS in the past."""

import os
import time

import time_machine

time_machine.travel(time.time() - float(os.environ["CLOCK_BEHIND_SECONDS"])).start()
# The moved clock begins to tick when it is first read.
time.time()
