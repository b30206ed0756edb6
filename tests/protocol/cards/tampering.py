"""Bad points, junk and ways to change a payload, for the tests of the card proofs."""

import msgpack
from hypothesis import strategies as st

from protocol.cards.group import BASE, IDENTITY, ORDER, add

PRIME = 2**255 - 19


def encoded(number):
    return number.to_bytes(32, "little")


SMALL_ORDER = {
    2: encoded(PRIME - 1),
    4: encoded(0),
    8: bytes.fromhex("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05"),
}
OUTSIDERS = {
    **{f"order {order}": point for order, point in SMALL_ORDER.items()},
    **{f"base plus order {order}": add(BASE, point) for order, point in SMALL_ORDER.items()},
    "off the curve": encoded(2),
    "identity with y unreduced": encoded(PRIME + 1),
    "identity with a sign": encoded(1 + 2**255),
}

JUNK = st.recursive(
    st.one_of(
        st.none(),
        st.booleans(),
        st.integers(),
        st.floats(),
        st.text(max_size=32),
        st.binary(max_size=40),
        st.binary(min_size=32, max_size=32),
        st.sampled_from([IDENTITY, *OUTSIDERS.values()]),
    ),
    lambda inner: (
        st.lists(inner, max_size=5)
        | st.tuples(inner, inner)
        | st.dictionaries(st.text(max_size=2), inner, max_size=4)
    ),
    max_leaves=12,
)


def over_the_wire(payload):
    return msgpack.unpackb(msgpack.packb(payload), use_list=False)


def fields(payload, path=()):
    """Every list and every string of bytes in a payload, with its path."""
    yield path, payload
    if not isinstance(payload, bytes):
        for index, item in enumerate(payload):
            yield from fields(item, (*path, index))


def replaced(payload, path, value):
    if not path:
        return value
    copy = list(payload)
    copy[path[0]] = replaced(copy[path[0]], path[1:], value)
    return copy


def point_paths(points):
    return [path for path, field in fields(points) if isinstance(field, bytes)]


def single_changes(payload):
    """The payload with one field changed: resized, replaced, or a scalar left unreduced."""
    for path, field in fields(payload):
        changes = [field[:-1], field + field[-1:]]
        if isinstance(field, bytes):
            number = int.from_bytes(field, "little")
            changes += [BASE, IDENTITY, encoded(0), encoded(number ^ 1)]
            changes += [encoded((number + ORDER) % 2**256)]
        yield from (replaced(payload, path, change) for change in changes if change != field)
