"""The names of the scores, rescorings and testing conditions. Light, for the fronts and the store."""

from typing import Literal, get_args

ScoreName = Literal["context", "frequency", "temporal", "burstiness", "phonetic", "meaning"]
SCORES: tuple[ScoreName, ...] = get_args(ScoreName)

# The first is ours. The others are the poster's.
Rescoring = Literal["combined", "none", "rr", "fr", "1step", "2step", "assignment"]
RESCORINGS: tuple[Rescoring, ...] = get_args(Rescoring)

# Small ranks the gold's words only, and large ranks all words. Covered is large, but judges only the
# lost entries that the gold covers, which suits a gold that is incomplete.
Condition = Literal["small", "large", "covered"]
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
