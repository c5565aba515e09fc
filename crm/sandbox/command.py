"""What `wellsent sandbox` does."""

import json
import signal
import time
from contextlib import suppress

from .cloud import Sandbox
from .number import Number
from .server import PortUnavailable, SandboxServer

REVIEW_SECONDS = 5


def run(port: int, as_json: bool, seed: int = 0, second_number: bool = False) -> None:
    """Serve one ready number until Ctrl-C or SIGTERM."""
    sandbox = Sandbox(seed)
    sandbox.review_seconds = REVIEW_SECONDS
    number = sandbox.add_number(verified_name="Marigold & Co")
    if second_number:
        sandbox.add_number(verified_name="Marigold Outlet", waba_id=number.waba_id)
        add_template_with_a_link(number)
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt), SandboxServer(sandbox, port) as server:
            details = {"url": server.url} | number.credentials()
            print(json.dumps(details) if as_json else _for_reading(details), flush=True)
            while True:
                # Short naps, as a signal that lands on the server's thread does not wake this one.
                time.sleep(0.2)
    except PortUnavailable as error:
        raise SystemExit(str(error)) from None


def add_template_with_a_link(number: Number) -> None:
    """For the demo, whose history counts the clicks on it."""
    text = "Hi {{1}}, block prints are back at Marigold & Co. See them at {{2}} and tell us your favourite."
    example = {"body_text": [["Mira", "https://marigold.example/prints"]]}
    stop = {"type": "BUTTONS", "buttons": [{"type": "QUICK_REPLY", "text": "Stop offers"}]}
    number.add_template("prints_are_back", "MARKETING", [{"type": "BODY", "text": text, "example": example}, stop])


def _for_reading(details: dict[str, str]) -> str:
    lines = [f"  {name + ':':<17}{value}" for name, value in details.items()]
    advice = f"To use it, start Wellsent with GRAPH_API_URL={details['url']} and connect this number. Ctrl-C stops it."
    return "\n".join(["The sandbox is ready. Nothing sent to it reaches a real phone.", "", *lines, "", advice])
