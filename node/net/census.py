"""Finding out, by listening for a few seconds, which links bring nothing that another does not."""

import time
from collections import defaultdict
from collections.abc import Hashable

SAMPLE_SECONDS = 3.0  # in which everybody on a link says something
MARGIN_SECONDS = 1.0  # by which one copy of a message may come before or after another


class Census:
    def __init__(self) -> None:
        self._sample_from = time.monotonic() + MARGIN_SECONDS
        self._brought: defaultdict[Hashable, set[int]] = defaultdict(set)
        self._sample: defaultdict[Hashable, set[int]] = defaultdict(set)

    @property
    def is_over(self) -> bool:
        return time.monotonic() > self._sample_from + SAMPLE_SECONDS + MARGIN_SECONDS

    def note(self, link: Hashable, payload: bytes) -> None:
        if not self.is_over:
            self._brought[link].add(hash(payload))
            if 0 <= time.monotonic() - self._sample_from <= SAMPLE_SECONDS:
                self._sample[link].add(hash(payload))

    def covers(self, link: Hashable, other: Hashable) -> bool:
        """Whether `link` is known to bring all that `other` does."""
        return bool(self._sample[other]) and self._sample[other] <= self._brought[link]
