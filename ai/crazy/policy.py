"""The bots of Crazy Development, rung by rung."""

from ai.compiled import CompiledPolicy
from ai.crazy.candidates import LEAST_PRIOR, candidates
from ai.crazy.playout import grow
from ai.crazy.scripts import builder, racer
from ai.levels import by_level

POLICY = CompiledPolicy(
    grow,
    candidates,
    simulations=by_level(1, 1, 1, 1, 900, 2000, 5000, 12_000),
    oversights=by_level(0.75, 0.48, 0.28, 0.08),
    scripts={"greedy": builder, "racer": racer, "builder": builder},
    doubt=-0.005,  # a move that can be at most this much better is dropped
    least_prior=LEAST_PRIOR,
    sharpness=1.1,
    optimism=0.3,
)
