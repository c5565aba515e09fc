"""Spoils good input in seeded ways. For a longer hunt, set FUZZ_SEED, and FUZZ_TIMES to multiply the rounds."""

import copy
import json
import os
import random

DEPTHS = (30, 300, 700, 950, 5000)
# Stand for JSON that Python will not write.
RAW = {"<1e999>": "1e999", "<NaN>": "NaN", "<digits>": "9" * 5000}
RAW |= {f"<{depth} deep>": '{"a":[' * (depth // 2) + "]}" * (depth // 2) for depth in DEPTHS}
TEXTS = [
    *("", " ", "\0", "a\0b", "\ud800", "\u202e", "²", "٣", "İ", "%s", "{0}", "\\", "'", '"', "\n", "-", "."),
    *("0", "-1", "1e400", "NaN", "Infinity", "1_0", "0.0000001", "9" * 19, "9" * 40, "9" * 5000, "-62135596800"),
    *("0001-01-01", "9999-12-31", "0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00", "2027-02-30", "31/12/99"),
    *("+919800000001", "+0", "http://[", "javascript:1", "gid://shopify/Order/", "=1+1", "x" * 300, "ß" * 200),
    # Too long for an index, even compressed.
    random.Random(0).randbytes(4000).hex(),
    "".join(map(chr, range(0x20000, 0x20000 + 999))),
]
VALUES = [*TEXTS, *RAW, None, True, 0, -1, 1.5, 1e300, 2**31, 2**63, -(2**63), 10**30, [], {}, [None], [[]], {"\0": {}}]


class Mutator(random.Random):
    def __init__(self):
        super().__init__(int(os.environ.get("FUZZ_SEED", "8")))

    def rounds(self, usual):
        return range(usual * int(os.environ.get("FUZZ_TIMES", "1")))

    def spoil(self, good):
        """A copy in which one to three values are dropped, moved or replaced."""
        spoilt = copy.deepcopy(good)
        for _ in range(self.randint(1, 3)):
            if not (places := list(_places(spoilt))):
                break
            (parent, key), (other_parent, other_key), way = self.choice(places), self.choice(places), self.random()
            if way < 0.1:
                del parent[key]
            else:
                parent[key] = copy.deepcopy(other_parent[other_key] if way < 0.2 else self.choice(VALUES))
        return spoilt

    def spoil_file(self, good):
        """With cells replaced, bytes changed, and parts repeated or cut off."""
        content = good
        for _ in range(self.randint(1, 6)):
            start, way = self.randrange(len(content) + 1), self.random()
            if way < 0.75:
                mark = self.choice([each for each in (b",", b";", b":", b"\t") if each in content] or [b","])
                cells = content.split(mark)
                cells[self.randrange(len(cells))] = self.choice(TEXTS).encode(errors="surrogatepass")
                content = mark.join(cells)
            elif way < 0.87:
                content = content[:start] + self.randbytes(2) + content[start + 2 :]
            else:
                content = content[:start] + (content[self.randrange(len(content) + 1) :] if way < 0.97 else b"")
        return content


def as_json(value):
    text = json.dumps(value)
    for name, raw in RAW.items():
        text = text.replace(f'"{name}"', raw)
    return text.encode()


def _places(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key])
