"""One loaded model, answering one request at a time on the calling thread."""

import logging
import os
import threading
from pathlib import Path
from typing import Annotated, Any

import ctranslate2  # type: ignore[import-untyped]
import msgspec

from clio_summarizer.inference.exchange import Fault, FaultKind, Reply, Request
from clio_summarizer.inference.local import architecture
from clio_summarizer.inference.local.cache import DESCRIPTION
from clio_summarizer.inference.local.chat import Chat, lay_out

log = logging.getLogger(__name__)

RUNAWAY_TOKENS = 512  # ends a reply that has no cap of its own: a small model can repeat itself for ever
UNCAPPED_ROOM = 128  # the least room kept for such a reply
GPU_TOP_P_TOKENS = 1024  # on a GPU the engine cannot apply `top_p` to a whole vocabulary


class Options(msgspec.Struct, frozen=True):
    """The request options that the engine honours. Others are meant for servers, and are ignored."""

    temperature: Annotated[float, msgspec.Meta(ge=0)] = 0.0
    top_k: Annotated[int, msgspec.Meta(ge=0)] = 0
    top_p: Annotated[float, msgspec.Meta(gt=0, le=1)] = 1.0
    repeat_penalty: Annotated[float, msgspec.Meta(gt=0)] = 1.0
    stop: str | list[str] = ""

    def before_stop(self, text: str) -> str:
        """`text` up to its first stop string."""
        stops = [self.stop] if isinstance(self.stop, str) else self.stop
        return text[: min((text.index(stop) for stop in stops if stop and stop in text), default=None)]


class Engine:
    """The converted model in `folder`, on a GPU if there is one."""

    def __init__(self, folder: Path) -> None:
        self._shape = architecture.parse((folder / DESCRIPTION / "config.json").read_bytes())
        self._chat = Chat(folder / DESCRIPTION)
        self._generator = _load(folder)

    def complete(self, request: Request, abandoned: threading.Event) -> Reply:
        """Answer `request`. Setting `abandoned` ends generation at the next token."""
        try:
            options = msgspec.convert(dict(request.options), Options)
        except msgspec.ValidationError as error:
            raise Fault(FaultKind.MODEL, f"fix the rule's options: {error}") from error
        prompt = self._chat.encode(lay_out(request.instruction, request.text))
        limit = self._reply_limit(request, len(prompt))
        tokens = self._generate(prompt, limit, options, abandoned)

        whole = self._chat.decode(tokens)
        text = options.before_stop(whole)
        if not text.strip():
            raise Fault(FaultKind.CONTENT, f"the model {request.model!r} gave a blank reply")
        ran_out = len(tokens) == limit and tokens[-1] not in self._chat.end_tokens and text == whole
        return Reply(text.strip(), len(prompt), len(tokens), cut_off=ran_out and limit != request.num_predict)

    def _reply_limit(self, request: Request, prompt_tokens: int) -> int:
        """The most tokens that the reply may have. Its claim on the window is at most half."""
        window = min(request.context_length or self._shape.window, self._shape.window)
        room = max(1, min(request.num_predict or UNCAPPED_ROOM, window // 2))
        if prompt_tokens + room > window:
            raise Fault(
                FaultKind.OVERFLOW,
                f"{prompt_tokens} prompt tokens and {room} for the reply exceed the context of {window}",
            )
        return min(request.num_predict or RUNAWAY_TOKENS, window - prompt_tokens)

    def _candidates(self, options: Options) -> int:
        """How many of the likeliest tokens each one is drawn from; 0 for all."""
        if not options.temperature:
            return 1
        top_k = options.top_k
        if options.top_p < 1 and self._generator.device == "cuda":
            top_k = min(top_k or GPU_TOP_P_TOKENS, GPU_TOP_P_TOKENS)
        return min(top_k, self._shape.vocab_size)

    def _generate(
        self, prompt: list[int], limit: int, options: Options, abandoned: threading.Event
    ) -> list[int]:
        tokens: list[int] = []
        # The callback must not hold `self`. The engine's thread lets go of it after the call has returned,
        # and if that freed the generator, the thread would join itself and abort the process.
        chat = self._chat

        def is_last(step: Any) -> bool:
            tokens.append(step.token_id)
            text = chat.decode(tokens) if options.stop else ""
            return abandoned.is_set() or options.before_stop(text) != text

        try:
            self._generator.generate_batch(
                [[str(token) for token in prompt]],
                include_prompt_in_result=False,
                max_length=limit,
                end_token=self._chat.end_tokens,
                sampling_topk=self._candidates(options),
                sampling_topp=options.top_p,
                sampling_temperature=options.temperature or 1.0,
                repetition_penalty=options.repeat_penalty,
                callback=is_last,
            )
        except (MemoryError, RuntimeError, ValueError) as error:
            if isinstance(error, MemoryError) or "out of memory" in str(error):
                raise Fault(FaultKind.OVERFLOW, f"no memory for a prompt of {len(prompt)} tokens") from error
            raise Fault(FaultKind.MODEL, f"the embedded engine failed: {error}") from error
        return tokens


def _load(folder: Path) -> Any:
    """On the GPU if one works. A missing CUDA library shows only once the model computes, hence the trial."""
    if ctranslate2.get_cuda_device_count():
        try:
            generator = ctranslate2.Generator(str(folder), "cuda", compute_type="auto")
            generator.forward_batch([[0]])
            return generator
        except RuntimeError as error:
            log.warning("running the embedded model on the CPU, as the GPU failed: %s", error)
    return ctranslate2.Generator(str(folder), "cpu", compute_type="auto", intra_threads=_threads())


def _threads() -> int:
    """Half the cores: the engine's threads wait for each other, so one that must share a core slows all."""
    if "OMP_NUM_THREADS" in os.environ:
        return 0  # the engine reads it
    return min(8, max(1, (os.process_cpu_count() or 1) // 2))
