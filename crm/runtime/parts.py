"""The parts that `wellsent serve` runs."""

# Each queue has a worker of its own, so that an import cannot delay a STOP.
QUEUE_SLOTS = {"sending": 8, "webhooks": 2, "general": 8}
BACKGROUND_PARTS = ("beat", *QUEUE_SLOTS)
ALL_PARTS = ("web", *BACKGROUND_PARTS)
# What `serve --only` takes.
PARTS_BY_NAME = {
    "web": ("web",),
    "worker": tuple(QUEUE_SLOTS),
    "scheduler": ("beat",),
    **{queue: (queue,) for queue in QUEUE_SLOTS},
}
PARTS_VARIABLE = "WELLSENT_PARTS"
# Holds a part's name in the environment of each process that the supervisor starts.
PART_VARIABLE = "WELLSENT_PART"
# How a worker that has nothing to do ends, as against one that failed or was told to stop.
RESTING_EXIT_CODE = 99
