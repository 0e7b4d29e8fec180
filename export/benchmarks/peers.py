"""The other ways to run a T5, each scoring our candidates by its fastest route.

They take no style, so they run the base model, and are spared the example memory that Intone attends to.
"""

import logging
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence

from intone.export.hub import fetch
from intone.middleware.inference.vocabulary import START
from intone.persona_store.extras import how_to_install

log = logging.getLogger(__name__)

# From the tokens of a source and of its candidates to the log probability of each candidate's tokens.
Peer = Callable[[list[int], Sequence[list[int]]], object]


def installed_peers(base: str, threads: int, cache: Path) -> dict[str, Peer]:
    peers = {}
    for name, load in (("transformers", _transformers), ("optimum", _optimum), ("ctranslate2", _ctranslate2)):
        if find_spec(name):
            log.info("Loading the base model in %s", name)
            peers[name] = load(str(fetch(base)), threads, cache / f"{Path(base).name}-{name}")
        else:
            log.warning("Left out %s. To race it, %s.", name, how_to_install("bench"))
    return peers


def distinct(sequences: Sequence[list[int]]) -> list[list[int]]:
    """Leave out each sequence that begins another, since a peer gets its score from that one for nothing."""
    kept: list[list[int]] = []
    for sequence in sorted(sequences, key=len, reverse=True):
        if not any(longer[: len(sequence)] == sequence for longer in kept):
            kept.append(sequence)
    return kept


def _transformers(base: str, threads: int, folder: Path) -> Peer:
    """Load the model in fp32."""
    from transformers import T5ForConditionalGeneration

    return partial(_scored_in_one_batch, T5ForConditionalGeneration.from_pretrained(base))


def _optimum(base: str, threads: int, folder: Path) -> Peer:
    """Load the model in ONNX Runtime, with dynamic int8 quantisation."""
    from onnxruntime import SessionOptions
    from optimum.exporters.onnx import main_export
    from optimum.onnxruntime import AutoQuantizationConfig, ORTModelForSeq2SeqLM, ORTQuantizer

    if not folder.exists():
        with _whole_or_not_at_all(folder) as unfinished:
            main_export(base, unfinished, "text2text-generation", no_post_process=True, do_validation=False)
            for graph in list(unfinished.glob("*.onnx")):
                quantiser = ORTQuantizer.from_pretrained(unfinished, file_name=graph.name)
                quantiser.quantize(AutoQuantizationConfig.avx2(is_static=False, reduce_range=True), unfinished)
                graph.with_stem(f"{graph.stem}_quantized").replace(graph)
    options = SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.force_spinning_stop", "1")
    model = ORTModelForSeq2SeqLM.from_pretrained(folder, session_options=options, use_cache=False, use_merged=False)
    return partial(_scored_in_one_batch, model)


@torch.inference_mode()
def _scored_in_one_batch(model: Any, source: list[int], sequences: Sequence[list[int]]) -> torch.Tensor:
    """Encode the source once, and decode all the candidates in one pass."""
    tokens = torch.tensor([source])
    encoded = model.encoder(input_ids=tokens, attention_mask=torch.ones_like(tokens))
    encoded.last_hidden_state = encoded.last_hidden_state.repeat(len(sequences), 1, 1)
    targets = pad_sequence([torch.tensor([START, *sequence]) for sequence in sequences], batch_first=True)
    logits: torch.Tensor = model(
        encoder_outputs=encoded,
        attention_mask=torch.ones(len(sequences), len(source), dtype=torch.int64),
        decoder_input_ids=targets[:, :-1].contiguous(),
        use_cache=False,
    ).logits
    return logits.log_softmax(-1).gather(2, targets[:, 1:, None])


def _ctranslate2(base: str, threads: int, folder: Path) -> Peer:
    """Load the model in int8, with packed weights. `score_batch` is its only pass over whole candidates."""
    os.environ.setdefault("CT2_USE_EXPERIMENTAL_PACKED_GEMM", "1")
    import ctranslate2
    from transformers import AutoTokenizer

    pieces = AutoTokenizer.from_pretrained(base).convert_ids_to_tokens
    if not folder.exists():
        with _whole_or_not_at_all(folder) as unfinished:
            ctranslate2.converters.TransformersConverter(base).convert(str(unfinished), quantization="int8")
    translator = ctranslate2.Translator(str(folder), compute_type="int8", intra_threads=threads)
    return lambda source, sequences: translator.score_batch(
        [pieces(source)] * len(sequences), [pieces(sequence) for sequence in sequences]
    )


@contextmanager
def _whole_or_not_at_all(folder: Path) -> Iterator[Path]:
    unfinished = folder.with_name(f"{folder.name}.partial")
    shutil.rmtree(unfinished, ignore_errors=True)
    yield unfinished
    unfinished.rename(folder)
