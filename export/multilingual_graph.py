"""Writes a multilingual DeBERTa entailment model as an ONNX graph for the CPU."""

import shutil
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from intone.export.graphs import SAMPLE_LENGTH, SAMPLE_ROWS, TorchGraph
from intone.export.hub import fetch
from intone.export.onnx_files import write_graph
from intone.export.pretrained import load_deberta
from intone.export.reader import Deberta
from intone.middleware.inference.devices import Device
from intone.middleware.inference.multilingual import GRAPH, TOKENIZER
from intone.middleware.inference.probabilities import log_softmax
from intone.middleware.inference.sessions import GraphName, Session
from intone.persona_store.errors import IntoneError

LARGEST_DEVIATION = 0.1  # of a probability, between torch and the 8-bit graph
_TRIAL = ("Tu pedido llega mañana.", "Mañana recibirás tu pedido.")


class _Entailment(nn.Module):
    def __init__(self, deberta: Deberta) -> None:
        super().__init__()
        self.deberta = deberta

    def forward(self, tokens: Tensor) -> list[Tensor]:
        states = self.deberta(tokens, torch.zeros(1))
        return [self.deberta.classifier(functional.gelu(self.deberta.pooler(states[:, 0])))]


def write_reader(repository: str, folder: Path) -> None:
    """Write the graph and its tokenizer, and compare the graph with torch."""
    checkpoint = fetch(repository)
    deberta = load_deberta(checkpoint).float()
    deberta.project_offsets()
    # The table is only looked up, so half precision costs no time and halves its size.
    deberta.embedding.half()
    graph = TorchGraph(
        GraphName.READER, _Entailment(deberta), [torch.ones(SAMPLE_ROWS, SAMPLE_LENGTH, dtype=torch.int64)]
    )
    write_graph(graph, Device.CPU, folder / GRAPH)
    shutil.copyfile(checkpoint / "tokenizer.json", folder / TOKENIZER)

    tokens = np.array([Tokenizer.from_file(str(folder / TOKENIZER)).encode(*_TRIAL).ids])
    expected = np.exp(log_softmax(graph(tokens)[0]))
    found = np.exp(log_softmax(Session(folder / GRAPH, Device.CPU, threads=0)(tokens)[0]))
    if not np.allclose(found, expected, atol=LARGEST_DEVIATION):
        raise IntoneError(f"The multilingual reader's graph answers {found[0]}, and its checkpoint {expected[0]}.")
