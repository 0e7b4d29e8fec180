"""A small random checkpoint with the published one's keys, against a forward pass that shares no code with ours."""

import numpy as np
import pytest
import torch
from sentence_transformers import SentenceTransformer
from transformers import PreTrainedTokenizerFast

from intone.export import build, published, trained
from intone.export.prepare import prepared
from intone.export.pretrained import load_deberta
from intone.export.reader import ReaderNetwork
from intone.export.trained import Trained
from intone.middleware.bootstrap import Model
from intone.middleware.engines.protocol import Request
from intone.middleware.inference.decoding import Sample
from intone.middleware.inference.devices import Device
from intone.middleware.inference.probabilities import log_softmax
from intone.middleware.inference.tree import Tree
from intone.middleware.languages import ENGLISH
from intone.middleware.languages.en.facts import protect
from intone.middleware.types import Situation
from intone.persona_store.errors import IntoneError
from intone.persona_store.store import bundled_personas

pytestmark = pytest.mark.xdist_group("published")


@pytest.fixture(scope="module")
def projection():
    torch.manual_seed(0)
    return torch.nn.Linear(16, 32)


@pytest.fixture(scope="module")
def weights(tiny_bases, projection):
    parts = torch.nn.ModuleDict({"model": tiny_bases["styler"][1], "proj": projection})
    return {f"module.{name}": weight for name, weight in parts.state_dict().items()}


@pytest.fixture(scope="module")
def served(weights, tiny_style_encoder, tiny_bases, tmp_path_factory):
    hub = tmp_path_factory.mktemp("hub")
    torch.save(weights, hub / trained.HUB_CHECKPOINTS["tinystyler/tinystyler"])
    (hub / "style_encoder").symlink_to(tiny_style_encoder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(published, "PUBLISHED_REPOSITORY", str(hub))
        patch.setattr(build, "merged_reader", lambda _: ReaderNetwork(load_deberta(tiny_bases["reader"][0])))
        return Model.load(prepared("tinystyler/tinystyler", hub / "models", Device.CPU), Device.CPU, threads=1)


@torch.no_grad()
def test_it_gives_the_numbers_of_the_papers_own_architecture(served, tiny_bases, tiny_style_encoder, projection):
    (folder, t5), examples, source = tiny_bases["styler"], ["lol no way", "That's HUGE!!"], "It ships on 4 May."
    style = SentenceTransformer(str(tiny_style_encoder)).encode(examples, convert_to_tensor=True).mean(0)
    tokens = PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json"))(
        source, return_tensors="pt"
    ).input_ids
    embedded = torch.cat([projection(style)[None, None], t5.shared(tokens)], 1)
    logits = t5(inputs_embeds=embedded, decoder_input_ids=torch.tensor([[0, 94, 19]])).logits[0, -1].numpy()

    styler = served.styler

    def error(examples):
        encoded = styler.encode(source, styler.style_of(examples), Situation(), 1)
        tree = Tree(styler._graphs["decoder_step"], encoded)
        tree.grow([(0, 0), (0, 0, 94), (0, 0, 94, 19)])
        return np.std(tree.log_probabilities[0, 0, 94, 19] - log_softmax(logits[encoded.writable])) / logits.std()

    assert error(examples) < 0.04 < error(["Quite another manner of speaking, one would have to say, is it not?"])


def test_its_engine_shows_the_model_the_facts_and_hides_them_again(served, monkeypatch):
    monkeypatch.setattr(
        served.styler, "sample", lambda encoded, edit_levels, seed: [Sample(encoded.source, [0])] * len(edit_levels)
    )
    sunny = bundled_personas()["sunny"]
    passage = protect("It ships to {city} on 4 May.")
    request = Request(passage.original, [passage], ENGLISH, Situation(), sunny, served.voice_of(sunny))
    assert [text for text, _ in served.sampler.samples(request, passage)] == [passage.text] * 5


def test_a_copy_is_found_by_its_folder_or_its_file(tmp_path):
    (file := tmp_path / "tinystyler_sim_model_weights.pt").touch()
    assert Trained.named(str(tmp_path)) == Trained.named(str(file)) == Trained(checkpoint=str(file))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (
            lambda weights: {name: each for name, each in weights.items() if "lm_head" not in name},
            "lacks 'head.weight'",
        ),
        (lambda weights: weights | {"code": Situation()}, "more than weights"),
    ],
)
def test_a_wrong_checkpoint_is_named(weights, tmp_path, spoil, cause):
    torch.save(spoil(weights), tmp_path / "other.pt")
    with pytest.raises(IntoneError, match=cause):
        published.load_published(tmp_path / "other.pt")
