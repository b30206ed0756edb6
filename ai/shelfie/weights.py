"""What `python -m ai.training shelfie` has learnt."""

from pathlib import Path

import numpy as np

from ai.network import NeuralNet

_PATH = Path(__file__).with_name("weights.npz")
NETWORK = NeuralNet.read(_PATH)
with np.load(_PATH) as _arrays:
    PRIOR = np.ascontiguousarray(_arrays["prior"])
