"""Damage for the seeded tests of readers."""

import json

JUNK = [None, -1, -5, 0, 3, 7, 99, 10**6, 10**30, 0.5, 1e300, float("nan"), True, "", "x", "\ud800", [], [[]], [7], {}]


def _places(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from _places(value[key])


def spoiled(content, rng):
    """The JSON with one value replaced, removed or doubled, and a word on which. Rare fields get their turn too."""
    found, by_name = json.loads(content), {}
    for holder, key in _places(found):
        kind = key if isinstance(key, str) and not key.isdecimal() else f"{type(holder[key])} of {len(holder)}"
        by_name.setdefault(kind, []).append((holder, key))
    holder, key = rng.choice(rng.choice(list(by_name.values())))
    was, how = holder[key], rng.random()
    if how < 0.1:
        del holder[key]
    elif how < 0.2 and isinstance(was, list):
        holder[key] = was * 2
    else:
        holder[key] = rng.choice(JUNK[1:9] if isinstance(was, int) and how < 0.8 else JUNK)
    return json.dumps(found).encode(), f"{key}, which was {str(was)[:60]}, in {ascii(holder)[:300]}"
