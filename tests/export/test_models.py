"""Our own T5 and DeBERTa give the numbers that Transformers gives."""

import torch

from intone.export.pretrained import load_deberta, load_t5
from intone.export.reader import ReaderNetwork
from intone.export.styler import Packed, StylerNetwork


@torch.no_grad()
def test_packed_t5_matches_transformers(tiny_bases):
    folder, theirs = tiny_bases["styler"]
    ours = StylerNetwork(load_t5(folder))
    sources, targets = [list(range(100, 260)), [7, 8, 9]], [list(range(70)), [0, 5]]
    packed = Packed.of(sources)
    context = ours.memory(ours.encode_examples(packed))
    states = ours.read_targets(Packed.of(targets), torch.tensor([0, 0]), packed, context, torch.tensor([True, True]))
    expected = [
        theirs(input_ids=torch.tensor([source]), decoder_input_ids=torch.tensor([target])).logits[0]
        for source, target in zip(sources, targets, strict=True)
    ]
    torch.testing.assert_close(states @ ours.t5.head.weight.T, torch.cat(expected), atol=1e-3, rtol=1e-3)


@torch.no_grad()
def test_padded_deberta_matches_transformers(tiny_bases):
    folder, theirs = tiny_bases["reader"]
    tokens = torch.randint(5, 1000, (2, 300))
    tokens[1, 20:] = 0
    expected = theirs(tokens, attention_mask=tokens != 0).logits
    torch.testing.assert_close(ReaderNetwork(load_deberta(folder))(tokens)[0], expected, atol=1e-4, rtol=1e-4)
