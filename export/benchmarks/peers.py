"""The other ways to serve a T5, each tuned as its documentation advises. They take no style, so they run the base."""

import logging
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from intone.persona_store.extras import how_to_install

log = logging.getLogger(__name__)

# Writes this many candidates for a text, each of this many tokens.
Peer = Callable[[str, int, int], object]
TOP_K = 10


def installed_peers(base: str, common_tokens: Sequence[int], threads: int, cache: Path) -> dict[str, Peer]:
    peers = {}
    for name, load in (("optimum", _optimum), ("ctranslate2", _ctranslate2)):
        if find_spec(name):
            log.info("Loading the base model in %s", name)
            peers[name] = load(base, common_tokens, threads, cache / f"{Path(base).name}-{name}")
        else:
            log.warning("Left out %s. To race it, %s.", name, how_to_install("bench"))
    return peers


def _optimum(base: str, common_tokens: Sequence[int], threads: int, folder: Path) -> Peer:
    """With a key-value cache and dynamic int8 quantisation."""
    from onnxruntime import SessionOptions
    from optimum.exporters.onnx import main_export
    from optimum.onnxruntime import AutoQuantizationConfig, ORTModelForSeq2SeqLM, ORTQuantizer
    from transformers import AutoTokenizer

    if not folder.exists():
        with _whole_or_not_at_all(folder) as partial:
            main_export(base, partial, "text2text-generation-with-past", no_post_process=True, do_validation=False)
            for graph in list(partial.glob("*.onnx")):
                quantiser = ORTQuantizer.from_pretrained(partial, file_name=graph.name)
                quantiser.quantize(AutoQuantizationConfig.avx2(is_static=False, reduce_range=True), partial)
                graph.with_stem(f"{graph.stem}_quantized").replace(graph)
    options = SessionOptions()
    options.intra_op_num_threads = threads
    model = ORTModelForSeq2SeqLM.from_pretrained(folder, session_options=options, use_merged=False)
    tokenizer = AutoTokenizer.from_pretrained(base)
    return lambda text, candidates, tokens: model.generate(
        **tokenizer(text, return_tensors="pt"),
        do_sample=True,
        top_k=TOP_K,
        num_return_sequences=candidates,
        min_new_tokens=tokens,
        max_new_tokens=tokens,
    )


def _ctranslate2(base: str, common_tokens: Sequence[int], threads: int, folder: Path) -> Peer:
    """In int8, with packed weights, and with the output vocabulary cut as ours is."""
    os.environ.setdefault("CT2_USE_EXPERIMENTAL_PACKED_GEMM", "1")
    import ctranslate2
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(base)
    if not folder.exists():
        with _whole_or_not_at_all(folder) as partial:
            ctranslate2.converters.TransformersConverter(base).convert(str(partial), quantization="int8")
            pieces = tokenizer.convert_ids_to_tokens(common_tokens)
            (partial / "vmap.txt").write_text(f"\t{' '.join(pieces)}\n", "utf-8")
    translator = ctranslate2.Translator(str(folder), compute_type="int8", intra_threads=threads)
    return lambda text, candidates, tokens: translator.translate_batch(
        [tokenizer.convert_ids_to_tokens(tokenizer.encode(text))],
        beam_size=1,
        sampling_topk=TOP_K,
        num_hypotheses=candidates,
        min_decoding_length=tokens,
        max_decoding_length=tokens,
        use_vmap=True,
    )


@contextmanager
def _whole_or_not_at_all(folder: Path) -> Iterator[Path]:
    partial = folder.with_name(f"{folder.name}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    yield partial
    partial.rename(folder)
