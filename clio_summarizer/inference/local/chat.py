"""From an instruction and a text to token ids, and from token ids to text, in the model's own chat format.

Only the template can produce a special token. One that is spelt out in a message stays plain text.
"""

import json
import re
import time
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

import jinja2.sandbox
from tokenizers import Tokenizer

# A template's default system prompt names the model and its maker, and a small model then describes those.
SYSTEM_PROMPT = "You are a helpful assistant."


def lay_out(instruction: str, text: str) -> str:
    """The user's message. A small model forgets an instruction that is only given before a long text."""
    return f"{instruction}\n\n{text}\n\n{instruction}"


class Chat:
    """The tokenizer, chat template and end tokens of the model in `folder`."""

    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8")).compile()
        settings = _read(folder / "tokenizer_config.json")
        named = {
            key: token["content"] if isinstance(token, dict) else token
            for key, token in settings.items()
            if key.endswith("_token") and token
        }
        self._template = _environment().from_string(_template_source(folder, settings), globals=named)

        special = [token.content for token in self._tokenizer.added_tokens.values() if token.special]
        self._special = re.compile("|".join(map(re.escape, special)) or "(?!)")
        self._fence = uuid.uuid4().hex

        ends = {self._tokenizer.token_to_id(named.get("eos_token", ""))}
        for name in ("config.json", "generation_config.json"):
            listed = _read(folder / name).get("eos_token_id")
            ends.update(listed if isinstance(listed, list) else [listed])
        self.end_tokens = sorted(token for token in ends if token is not None)
        if not self.end_tokens:
            raise ValueError("it names no end-of-reply token")

        self._preamble = [{"role": "system", "content": SYSTEM_PROMPT}]
        try:
            self._render("")
        except jinja2.TemplateError:  # some templates have no system role
            self._preamble = []
            self._render("")

    def encode(self, message: str) -> list[int]:
        """The prompt that asks for a reply to `message`."""
        encodable = message.encode(errors="replace").decode()  # a lone surrogate has no UTF-8 form
        fenced = self._special.sub(rf"{self._fence}\g<0>{self._fence}", encodable)
        ids: list[int] = []
        for index, piece in enumerate(self._render(fenced).split(self._fence)):
            ids += self._tokenizer.encode(
                piece,
                add_special_tokens=False,
                encode_special_tokens=index % 2 == 1,
                padding=None,
                truncation=None,
            ).ids
        return ids

    def decode(self, ids: Sequence[int]) -> str:
        return self._tokenizer.decode(ids)

    def _render(self, message: str) -> str:
        messages = [*self._preamble, {"role": "user", "content": message}]
        return self._template.render(messages=messages, add_generation_prompt=True, enable_thinking=False)


def _read(path: Path) -> dict[str, Any]:
    return json.loads(path.read_bytes()) if path.exists() else {}


def _template_source(folder: Path, settings: dict[str, Any]) -> str:
    file = folder / "chat_template.jinja"
    source = file.read_text("utf-8") if file.exists() else settings.get("chat_template")
    if isinstance(source, list):
        source = {entry["name"]: entry["template"] for entry in source}.get("default")
    if not source:
        raise ValueError("it has no chat template; use an instruction-tuned model")
    return str(source)


def _environment() -> jinja2.Environment:
    """What chat templates are written against, in a sandbox because they come with a download."""

    def raise_exception(message: str) -> NoReturn:
        raise jinja2.TemplateError(message)

    environment = jinja2.sandbox.ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    environment.globals.update(raise_exception=raise_exception, strftime_now=lambda form: time.strftime(form))
    return environment
