"""Any sentence-transformers model, as the source of the style vector."""

from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from intone.persona_store.errors import IntoneError

MOST_TOKENS = 512


class StyleEncoder(nn.Module):
    def __init__(self, name: str) -> None:
        from sentence_transformers import (
            SentenceTransformer,  # slow to import, and the built-in model has no use for it
        )

        super().__init__()
        try:
            self.model = SentenceTransformer(name, device="cpu", model_kwargs={"attn_implementation": "eager"})
        except (OSError, ValueError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise IntoneError(f"Could not load the style encoder {name}: {cause}") from error
        self.name = name
        self._tokenizer = Tokenizer.from_str(self.model.tokenizer.backend_tokenizer.to_str())
        self._tokenizer.enable_truncation(min(MOST_TOKENS, self.model.max_seq_length or MOST_TOKENS))
        self._tokenizer.no_padding()
        self.requires_grad_(False).eval()

    def forward(self, tokens: Tensor) -> list[Tensor]:
        """Return one text's vector, pooled as the model itself says."""
        return [self.model({"input_ids": tokens, "attention_mask": torch.ones_like(tokens)})["sentence_embedding"]]

    def embed(self, text: str) -> Tensor:
        return self(torch.tensor([self._tokenizer.encode(text).ids], device=self.model.device))[0][0]

    def save_tokenizer(self, path: Path) -> None:
        self._tokenizer.save(str(path))
