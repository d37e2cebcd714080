"""Machine-translation quality metrics for Indian languages that have no human ratings.

model = indicqe.load("artifacts/models/comet-joint")
model.score(["The train is late."], ["ट्रेन देर से चल रही है।"], lang="hi")
"""

# Every command and stage imports this package, and most need neither torch nor pandas.
__lazy_modules__ = ["indicqe.scoring.api", "indicqe.scoring.summary"]

from indicqe.scoring.api import Model, Segment, load
from indicqe.scoring.summary import Summary
from indicqe.utils.errors import IndicQEError
from indicqe.utils.version import VERSION

__all__ = ["IndicQEError", "Model", "Segment", "Summary", "__version__", "load"]
__version__ = VERSION
