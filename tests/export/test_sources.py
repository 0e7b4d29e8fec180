"""Where a model comes from decides which folder it is prepared in, and which commit is downloaded."""

import pytest

from intone.export import hub, prepare
from intone.export.checkpoints import base_of
from intone.export.contents import EMBEDDER
from intone.export.prepare import prepared
from intone.export.revisions import REVISIONS
from intone.export.trained import BUILT_IN, READER_ADAPTER, STYLER_ADAPTER
from intone.middleware.inference.devices import Device
from intone.middleware.inference.folder import FORMAT, LEXICON, MANIFEST, Manifest


@pytest.fixture
def builds(monkeypatch):
    """Lists the folders that are built, each of which gets a manifest and nothing else."""
    built = []

    def build(trained, device, path):
        manifest = Manifest(
            format=FORMAT,
            trained=None if trained.folder == BUILT_IN else trained.folder,
            checkpoint=trained.checkpoint,
            trained_digest=trained.digest(),
            sources=[],
            devices=[device],
            deviations={},
            hashes={},
        )
        path.mkdir(exist_ok=True)
        (path / MANIFEST).write_text(manifest.model_dump_json())
        built.append(path)

    monkeypatch.setattr(prepare, "_build_in_place", build)
    return built


@pytest.mark.parametrize(("source", "file"), [("model_weights.pt", "."), ("trained", LEXICON)])
def test_two_sources_with_one_name_keep_a_folder_each(builds, tmp_path, source, file):
    def folder_of(parent):
        return prepared(str(tmp_path / parent / source), tmp_path / "models", Device.CPU).path

    for parent in ("first", "second"):
        (tmp_path / parent / source / file).parent.mkdir(parents=True)
        (tmp_path / parent / source / file).write_text(parent)
    first, second, *again = map(folder_of, ["first", "second", "first", "second"])
    assert first.name == source.removesuffix(".pt")
    assert first != second
    assert again == builds == [first, second]

    (tmp_path / "second" / source / file).write_text("trained further")
    assert folder_of("second") == second


def test_a_folder_called_builtin_does_not_replace_the_built_in_model(builds, tmp_path):
    (tmp_path / "builtin").mkdir()
    (tmp_path / "builtin" / LEXICON).write_text("{}")
    assert prepared(str(tmp_path / "builtin"), tmp_path / "models", Device.CPU).path.name.startswith("builtin-")


def test_the_built_in_models_bases_are_pinned_and_a_users_own_is_not(monkeypatch, tmp_path):
    asked = []
    monkeypatch.setattr(hub, "snapshot_download", lambda _, revision, **__: asked.append(revision) or tmp_path)
    ours = [base_of(BUILT_IN / STYLER_ADAPTER), base_of(BUILT_IN / READER_ADAPTER), EMBEDDER]
    for name in [*ours, "acme/own-t5"]:
        hub.fetch(name, [])
    assert asked == [*(REVISIONS[name] for name in ours), None]
