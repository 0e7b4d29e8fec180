"""Writes what a model folder holds beside its graphs, whether those came from torch or were filled."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from intone.export.checkpoints import base_of
from intone.export.hub import TOKENIZER, fetch
from intone.export.trained import BUILT_IN, PUBLISHED_REPOSITORY, READER_ADAPTER, Trained
from intone.middleware.inference import folder as layout
from intone.middleware.inference.devices import CPU_PROVIDER, Device, onnx_runtime
from intone.middleware.inference.folder import Manifest, Source
from intone.middleware.inference.integrity import digest_of

# sentence-transformers/all-MiniLM-L6-v2, as ONNX.
EMBEDDER = "Xenova/all-MiniLM-L6-v2"
_APACHE = ("google/flan-t5-small", "google/flan-t5-base", "google/flan-t5-large", "cross-encoder/nli-deberta-v3-small")
LICENCES = dict.fromkeys([*_APACHE, EMBEDDER], "Apache-2.0") | {PUBLISHED_REPOSITORY: "MIT, by its README"}


def write_common_files(trained: Trained, vocabulary: str, folder: Path) -> list[Source]:
    """Write the tokenizers, the embedder and the lexicon, and return where they came from."""
    shutil.copyfile(trained.part(layout.LEXICON), folder / layout.LEXICON)
    sources = [
        _copy(vocabulary, {TOKENIZER: layout.STYLER_TOKENIZER}, folder),
        _copy(base_of(trained.part(READER_ADAPTER)), {TOKENIZER: layout.READER_TOKENIZER}, folder),
        _copy(EMBEDDER, {"onnx/model.onnx": layout.EMBEDDER, TOKENIZER: layout.EMBEDDER_TOKENIZER}, folder),
    ]
    _move_weights_out(folder / layout.EMBEDDER)
    return sources


def write_manifest(
    trained: Trained, sources: list[Source], deviations: dict[Device, dict[str, float]], folder: Path
) -> None:
    """Write the manifest of a folder that is otherwise finished."""
    manifest = Manifest(
        format=layout.FORMAT,
        trained=None if trained.folder == BUILT_IN else trained.folder.resolve(),
        checkpoint=trained.checkpoint,
        trained_digest=trained.digest(),
        sources=sources,
        devices=list(deviations),
        deviations=deviations,
        hashes=hashes_in(folder),
    )
    (folder / layout.MANIFEST).write_text(manifest.model_dump_json(indent=2), "utf-8")


def hashes_in(folder: Path) -> dict[str, str]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): digest_of(path) for path in files}


def source_of(name: str, revision: str) -> Source:
    return Source(name=name, revision=revision, licence=LICENCES.get(name, "unknown"))


def _move_weights_out(graph: Path) -> None:
    """Put a graph's weights in a file of their own, unchanged. Its table of tokens is then mapped rather than read."""
    runtime = onnx_runtime()
    whole = graph.read_bytes()
    options = runtime.SessionOptions()
    options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.optimized_model_filepath = str(graph)
    options.add_session_config_entry("session.optimized_model_external_initializers_file_name", f"{graph.stem}.weights")
    runtime.InferenceSession(whole, options, providers=[CPU_PROVIDER])


def _copy(name: str, files: Mapping[str, str], folder: Path) -> Source:
    base = fetch(name, list(files))
    for theirs, ours in files.items():
        shutil.copyfile(base / theirs, folder / ours)
    return source_of(name, base.name)
