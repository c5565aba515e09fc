"""The limit: the same calls from one process, with no database, no gate and no pacing."""

import asyncio
import time
from dataclasses import replace

import aiohttp

from benchmarks.speed.rig import Meta, Result, Stopwatch, phone
from benchmarks.speed.stand_in import TEMPLATE

CALLS_AT_ONCE = 900


def offer(to: str, first_name: str, callback_data: str) -> dict[str, object]:
    parameters = [{"type": "text", "text": text} for text in (first_name, "tea")]
    return {
        "messaging_product": "whatsapp",
        "recipient_type": "individual",
        "to": to,
        "biz_opaque_callback_data": callback_data,
        "type": "template",
        "template": {
            "name": TEMPLATE["name"],
            "language": {"code": "en"},
            "components": [{"type": "body", "parameters": parameters}],
        },
    }


def bare_calls(meta: Meta, number: str, messages: int) -> Result:
    meta.begin(is_limited=False)
    watch, before = Stopwatch(meta), time.process_time()
    asyncio.run(_call_everyone(f"{meta.url}/{number}/messages", messages))
    result = watch.stop(messages)
    meta.check(messages)
    return replace(result, used=result.used | {"Python": time.process_time() - before})


async def _call_everyone(url: str, messages: int) -> None:
    serials, headers = iter(range(messages)), {"Authorization": "Bearer sample-token"}

    async def keep_calling(session: aiohttp.ClientSession) -> None:
        for serial in serials:
            async with session.post(url, json=offer(phone(serial), "Sample", str(serial)), headers=headers) as response:
                await response.json()

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        await asyncio.gather(*(keep_calling(session) for _ in range(CALLS_AT_ONCE)))
