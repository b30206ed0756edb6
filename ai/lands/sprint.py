"""The bots of rules 1, where `hard` has a network."""

from dataclasses import replace

from ai.lands import expert, policy

_PLAIN = replace(policy.POLICY, simulations={"easy": 2, "normal": 1000, "hard": 16_000})
POLICY = replace(_PLAIN, expert=replace(_PLAIN, grow=expert.grow, candidates=expert.candidates))
