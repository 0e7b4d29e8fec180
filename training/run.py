"""The optimiser loop that both models learn by, on Accelerate, with checkpoints that a stopped run resumes from."""

import logging
import math
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import mean

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from torch import Tensor, nn

from intone.export.adapter import adapter_weights, save_adapter
from intone.persona_store.errors import IntoneError
from intone.persona_store.keys import key_of

log = logging.getLogger(__name__)

CHECKPOINT_EVERY = 50
WARM_UP_STEPS = 20
DECAY_SHARE = 0.7


@dataclass(frozen=True)
class Recipe:
    base: str
    epochs: int
    rank: int
    learning_rate: float
    seed: int = 0
    style_encoder: str | None = None
    start: str | None = None  # an adapter to go on from


class _Objective(nn.Module):
    """Processes share gradients only for what went through the model's `forward`."""

    def __init__(self, model: nn.Module, loss_of: Callable[[int], Tensor]) -> None:
        super().__init__()
        self.model = model
        self._loss_of = loss_of

    def forward(self, batch: int) -> Tensor:
        return self._loss_of(batch)


class Run:
    """In each step, every process takes one batch."""

    def __init__(self, model: nn.Module, recipe: Recipe, batches: Sequence[object], adapter: Path) -> None:
        self._accelerator = Accelerator(kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)])
        self._model = model.to(self._accelerator.device)
        self._recipe = recipe
        self._adapter = adapter
        self._lessons = key_of(" ".join(key_of(repr(batch)) for batch in batches))
        self._batches = len(batches)
        self._steps = math.ceil(len(batches) / self._accelerator.num_processes)
        self._checkpoint = adapter.with_suffix(".checkpoint")
        self._learned = [weight for weight in model.parameters() if weight.requires_grad]
        self._optimiser = torch.optim.AdamW(self._learned, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
        on_gpu = self._accelerator.device.type == "cuda"
        self._use_bf16 = torch.cuda.is_bf16_supported() if on_gpu else torch.cpu._is_avx512_bf16_supported()
        if self._use_bf16:
            for module in model.modules():
                if isinstance(module, nn.Linear) and not module.weight.requires_grad:
                    module.bfloat16()

    def finish(self, loss_of: Callable[[int], Tensor]) -> None:
        self._adapter.parent.mkdir(parents=True, exist_ok=True)
        first = self._resume()
        objective = self._accelerator.prepare(_Objective(self._model, loss_of))
        losses = []
        started = time.monotonic()
        for step in range(first, self._steps):
            losses.append(self._learn(step, objective))
            if self._accelerator.is_main_process and ((step + 1) % CHECKPOINT_EVERY == 0 or step + 1 == self._steps):
                self._save(step + 1)
                pace = (time.monotonic() - started) / len(losses)
                name = self._adapter.stem
                log.info("%s: step %d of %d, loss %.3f, %.2f s a step", name, step + 1, self._steps, mean(losses), pace)
                losses = []
                started = time.monotonic()
        self._accelerator.wait_for_everyone()

    def _learn(self, step: int, objective: nn.Module) -> float:
        accelerator = self._accelerator
        share = min((step + 1) / min(WARM_UP_STEPS, self._steps), 1, (1 - step / self._steps) / DECAY_SHARE)
        self._optimiser.param_groups[0]["lr"] = self._recipe.learning_rate * share
        with accelerator.device, torch.autocast(accelerator.device.type, torch.bfloat16, enabled=self._use_bf16):
            loss = objective((step * accelerator.num_processes + accelerator.process_index) % self._batches)
        self._optimiser.zero_grad()
        accelerator.backward(loss)
        accelerator.clip_grad_norm_(self._learned, 1.0)
        self._optimiser.step()
        return loss.item()

    @property
    def _identity(self) -> dict[str, object]:
        return {"recipe": asdict(self._recipe), "steps": self._steps, "lessons": self._lessons}

    def _resume(self) -> int:
        if not self._checkpoint.exists():
            return 0
        saved = torch.load(self._checkpoint, map_location="cpu", weights_only=True)
        if any(saved.get(name) != value for name, value in self._identity.items()):
            raise IntoneError(f"{self._checkpoint} is from other settings or another corpus. Choose a new folder.")
        self._model.load_state_dict(saved["weights"], strict=False)
        self._optimiser.load_state_dict(saved["optimiser"])
        return int(saved["step"])

    def _save(self, step: int) -> None:
        save_adapter(self._model, self._adapter, self._recipe.base, self._recipe.style_encoder)
        progress = self._identity | {"step": step}
        state = {"weights": adapter_weights(self._model), "optimiser": self._optimiser.state_dict()}
        partial = self._checkpoint.with_suffix(".partial")
        torch.save(progress | state, partial)
        partial.replace(self._checkpoint)
