"""Where each other node's log runs, going by its own beats and relays."""

from collections import defaultdict

from protocol.log import Log
from protocol.messages import Message

_REMEMBERED = 512  # heads of one node


class Trails:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._heads: dict[int, dict[int, bytes]] = defaultdict(dict)  # by node, then step
        log.when_unseated(lambda node: self._heads.pop(node, None))

    def ends_at(self, node: int, steps: int, head: bytes) -> None:
        """What lay beyond, it has gone back on. And if this head is ours, so are all before it."""
        is_ours = self._log.passes_through(steps, head)
        heads = self._heads[node].items()
        self._heads[node] = {step: at for step, at in heads if step < steps and not is_ours}
        self._note(node, steps, head)

    def runs_through(self, node: int, message: Message) -> None:
        self._note(node, message.step, message.previous)

    def is_off(self, node: int) -> bool:
        """Whether its log is known to have parted from ours."""
        heads = self._heads[node]
        step = max((step for step in heads if step <= len(self._log)), default=None)
        return step is not None and not self._log.passes_through(step, heads[step])

    def parting(self, node: int) -> int | None:
        """The very step in which its log parts from ours, once that is known."""
        log, heads = self._log, self._heads[node]
        if not self.is_off(node):
            return None
        shared = [step for step, head in heads.items() if log.passes_through(step, head)]
        return max(shared) if shared and max(shared) + 1 in heads else None

    def _note(self, node: int, step: int, head: bytes) -> None:
        heads = self._heads[node]
        heads[step] = head
        if len(heads) > _REMEMBERED:
            del heads[next(iter(heads))]
