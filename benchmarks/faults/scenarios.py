"""Each scenario launches a campaign and breaks something. It mends only what an operator would have to."""

from collections.abc import Callable

from benchmarks.faults.equipment import Redis, filled, small_disk
from benchmarks.faults.stage import LATENCY_SECONDS, ONE_SECONDS_WORTH, Stage, kill
from tests.product import still_running, wait_until

SERVICE_UNAVAILABLE = 131016
Scenario = Callable[[Stage], None]


def worker(stage: Stage) -> None:
    stage.launch(800)
    with stage.blow("Killing the sender"):
        stage.kill("sending")
    with stage.blow("Killing every background process"):
        stage.kill(*stage.product.children().keys() - {"web", "postgres"})


def web(stage: Stage) -> None:
    stage.launch(800)
    with stage.blow("Killing the web server", most_in_doubt=0):
        stage.kill("web")


def postgres(stage: Stage) -> None:
    stage.launch(800)
    with stage.blow("Killing all of PostgreSQL"):
        stage.kill("postgres")
    with stage.blow("Killing only PostgreSQL's main process"):
        server = stage.product.children()["postgres"]
        orphans = server.children()
        kill([server])
        wait_until(lambda: not still_running(orphans), "the rest of PostgreSQL to end")


def everything(stage: Stage) -> None:
    stage.launch(800)
    with stage.blow("Killing everything"):
        stage.kill_everything()
        stage.endure(3)
    stage.start_again()


def redis_lost(stage: Stage) -> None:
    redis = Redis()
    redis.start()
    stage.stack.callback(redis.kill)
    stage.launch(2400, CELERY_BROKER_URL=redis.url)
    # For longer than a sender's turn, so that the next turn needs Redis.
    with stage.blow("Losing Redis", most_in_doubt=0):
        redis.freeze()
        stage.endure(10)
        redis.kill()
        stage.endure(15)
        redis.start()


def full_disk(stage: Stage) -> None:
    disk = stage.stack.enter_context(small_disk())
    stage.launch(1600, DATA_DIR=str(disk / "data"))
    with stage.blow("Filling the disk"), filled(disk):
        stage.endure(25)
        assert not stage.product.is_healthy(), "The health check passed on a full disk."
    with stage.blow("Killing PostgreSQL on a full disk"), filled(disk):
        stage.kill("postgres")
        stage.endure(5)


def meta_slow(stage: Stage) -> None:
    stage.launch(1000)
    with stage.blow("Answering after 5 s", most_in_doubt=0):
        _answer_after(stage, 5, for_seconds=10)
    with stage.blow("Answering after the product has given up"):
        _answer_after(stage, 35, for_seconds=10)


def meta_down(stage: Stage) -> None:
    stage.launch(800)
    with stage.blow("Refusing connections"):
        stage.stop_meta()
        stage.endure(15)
        stage.start_meta()
    with stage.blow("Answering with server errors", most_in_doubt=0):
        number = stage.shop.number
        last = len(number.calls) + 2 * ONE_SECONDS_WORTH
        number.refuse_calls(SERVICE_UNAVAILABLE, first=len(number.calls) + 1, last=last)
        wait_until(lambda: len(number.calls) >= last, "the refusals")


def meta_hangs_up(stage: Stage) -> None:
    stage.launch(800)
    _hang_up(stage, 1)
    _hang_up(stage, 40)


def webhooks_jumbled(stage: Stage) -> None:
    stage.launch(800)
    with stage.blow("Repeating and reordering webhooks", most_in_doubt=0):
        _jumble_webhooks(stage)


def webhooks_late(stage: Stage) -> None:
    stage.launch(800, seconds_ago=6 * 3600)
    with stage.blow("Holding webhooks back", most_in_doubt=0):
        stage.courier.holds_webhooks = True
    # These stay unknown for the six hours.
    _hang_up(stage, 20)
    wait_until(lambda: stage.offers_left() < ONE_SECONDS_WORTH, "most of the campaign")
    stage.product.stop()
    stage.start_again()
    _jumble_webhooks(stage)
    stage.courier.holds_webhooks = False


def quick(stage: Stage) -> None:
    """The kills and the jumbled webhooks in one campaign. The last start skips the wait for `unknown`."""
    stage.launch(560, seconds_ago=120)
    _jumble_webhooks(stage)
    with stage.blow("Killing the sender and the web server"):
        stage.kill("sending", "web")
    with stage.blow("Killing PostgreSQL"):
        stage.kill("postgres")
    with stage.blow("Killing everything"):
        stage.kill_everything()
    stage.start_again()


def _answer_after(stage: Stage, latency: float, for_seconds: float) -> None:
    stage.sandbox.latency = latency
    stage.endure(for_seconds)
    stage.sandbox.latency = LATENCY_SECONDS


def _hang_up(stage: Stage, calls: int) -> None:
    number = stage.shop.number
    with stage.blow(f"Taking {calls} and hanging up", most_in_doubt=calls):
        number.drop_connections(calls)
        wait_until(lambda: not number.connections_to_drop, "the dropped connections")


def _jumble_webhooks(stage: Stage) -> None:
    stage.sandbox.shape_webhooks(batch_size=20, repeat=0.3, shuffle=True)
    stage.courier.scatter_seconds, stage.courier.repeated_share = 2, 0.3


# The longest first, as several run at once.
FULL_RUN = (
    *(full_disk, worker, postgres, everything, meta_slow, redis_lost),
    *(meta_down, meta_hangs_up, webhooks_late, web, webhooks_jumbled),
)
SCENARIOS: dict[str, Scenario] = {each.__name__.replace("_", "-"): each for each in (*FULL_RUN, quick)}
