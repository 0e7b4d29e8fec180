"""Runs a model once as it loads, so that a service which says that it is ready can really answer."""

import numpy as np

from intone.middleware.inference.devices import first_line
from intone.middleware.inference.reader import Reader
from intone.middleware.inference.styler import Scoring, Styler
from intone.middleware.types import Situation
from intone.persona_store.errors import IntoneError

_TEXT = "It is ready."


def run_once(styler: Styler, reader: Reader | None) -> None:
    """Run the live path's graphs, since one that opens may still fail for want of a kernel, a library or memory."""
    try:
        scores = styler.score(Scoring(_TEXT, [styler.vocabulary.encode(_TEXT)], (_TEXT,), Situation(), edit_level=0))
        agreement = reader.compare(_TEXT, _TEXT).same_meaning if reader else 1
    except IntoneError:
        raise
    except Exception as error:  # ONNX Runtime's errors share no base class
        cause = first_line(error)
        raise IntoneError(
            f"The model opens but does not run: {cause}. Try `intone doctor`, or the device cpu."
        ) from error
    if not np.isfinite([agreement, *scores]).all():
        raise IntoneError("The model runs but gives no numbers. Try `intone doctor`, or the device cpu.")
