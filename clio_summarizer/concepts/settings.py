"""`concept_matches`, checked, and which concept a name belongs to.

As with label rules, a mistake that could widen a rule or leaves it no model disables it. Any other malformed
value keeps its default. Patterns search, and the first rule that matches wins.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any, Literal

from clio_summarizer.concepts import prompts
from clio_summarizer.deriving import checks, chunking
from clio_summarizer.deriving.call import Call, digest
from clio_summarizer.inference.exchange import Api, Endpoint
from clio_summarizer.protocol.concepts import is_concept_name
from clio_summarizer.protocol.patterns import Pattern

if TYPE_CHECKING:
    import regex

_TUNING = {
    "batch_size": checks.whole(1),
    "max_tokens": checks.whole(1),
    "context_length": checks.whole(1024),
    "options": checks.json_object,
    "citations": checks.one_of("asked", "matched"),
}
_KEYS = ("tag_re", "concept", "model", "summarize", *_TUNING)
_GROUP = re.compile(r"\\g<(\w+)>|[\\$](\d+)|\$?\{(\w+)\}")
_BYTES_PER_REPLY_TOKEN = 4
_SMALLEST_BUDGET = 512


@dataclass(frozen=True, eq=False)
class ConceptRule:
    """One usable entry of `concept_matches`. `index` is its place in that list, from 0."""

    index: int
    tag_re: Pattern
    template: str | None
    model: str
    summarize: Literal["automatically", "on_request"] = "automatically"
    batch_size: int = 20
    max_tokens: int = 600
    context_length: int = 4096
    options: Mapping[str, object] = field(default_factory=dict)
    citations: Literal["asked", "matched"] = "asked"
    instruction_copies: int = 1  # in one prompt: the embedded model gets it before and after the text

    @property
    def automatic(self) -> bool:
        return self.summarize == "automatically"

    @cached_property
    def identity(self) -> str:
        """The same for two rules that name the same concepts."""
        return json.dumps([self.tag_re.text, self.template])

    @cached_property
    def reply_tokens(self) -> int:
        """A merge must have room for two replies and its own."""
        return min(self.max_tokens, self.context_length // 4)

    @cached_property
    def slice_call(self) -> Call:
        return self._call(prompts.slice_instruction(self.reply_tokens))

    @cached_property
    def synthesis_call(self) -> Call:
        return self._call(prompts.synthesis_instruction(self.reply_tokens))

    @cached_property
    def budget(self) -> int:
        """The most bytes of facts or summaries in one request."""
        instruction = self.instruction_copies * chunking.weight(self.slice_call.instruction.encode())
        room = (self.context_length - self.reply_tokens) * chunking.BYTES_PER_TOKEN
        return max(room - instruction, _SMALLEST_BUDGET)

    @cached_property
    def reply_bytes(self) -> int:
        return _BYTES_PER_REPLY_TOKEN * self.reply_tokens

    @property
    def fan_in(self) -> int:
        return max(self.budget // self.reply_bytes, 2)

    def concept_for(self, tag_name: str) -> str | None:
        if not self.tag_re.search(tag_name):  # under a time limit, so the search for groups needs none
            return None
        if self.template is None:
            return tag_name
        match = _compiled(self.tag_re).search(tag_name)
        assert match
        return _GROUP.sub(lambda reference: match[_group_of(reference)] or "", self.template)

    def _call(self, instruction: str) -> Call:
        return Call(
            model=self.model,
            instruction=prompts.BRIEF_INSTRUCTION if self.citations == "matched" else instruction,
            context_length=self.context_length,
            num_predict=self.reply_tokens,
            options=self.options,
        )


class ConceptRules:
    """The usable rules, in order."""

    def __init__(self, rules: Iterable[ConceptRule] = (), warnings: Iterable[str] = ()) -> None:
        self._rules = tuple(rules)
        self.warnings = list(warnings)
        self.for_tag = lru_cache(maxsize=4096)(self._for_tag)

    def __len__(self) -> int:
        return len(self._rules)

    def __iter__(self) -> Iterator[ConceptRule]:
        return iter(self._rules)

    @property
    def fingerprint(self) -> int:
        """Not 0. It changes if a tag could belong to another concept."""
        return int.from_bytes(digest([rule.identity for rule in self])[:7]) + 1

    def for_concept(self, name: str, identity: str = "") -> ConceptRule | None:
        """The rule that feeds the concept labels if it is still there, else the first to match the name."""
        fed_by = next((rule for rule in self if rule.identity == identity), None)
        return fed_by or next((rule for rule in self if rule.tag_re.search(name)), None)

    def _for_tag(self, tag_name: str) -> tuple[str, ConceptRule] | None:
        for rule in self:
            if (name := rule.concept_for(tag_name)) and is_concept_name(name):
                return name, rule
        return None


def parse(entry: Mapping[str, object], endpoint: Endpoint) -> ConceptRules:
    warnings: list[str] = []
    values = checks.checked(entry, {"concept_matches": checks.sequence}, "", warnings)
    build = partial(_rule, api=endpoint.api, warnings=warnings)
    rules = checks.usable_rules("concept_matches", values.get("concept_matches", ()), _KEYS, build, warnings)
    if rules and endpoint.api != "local" and not endpoint.url:
        warnings.append("label_endpoint is not set, so concepts are not summarized")
    return ConceptRules(rules, warnings)


def _rule(index: int, item: Mapping[str, Any], api: Api, warnings: list[str]) -> ConceptRule:
    """Raises ValueError with the reason to disable the rule."""
    tag_re = checks.pattern(item, "tag_re")
    template = _template(item.get("concept"), tag_re)
    if (summarize := item.get("summarize", "automatically")) not in ("automatically", "on_request"):
        raise ValueError("summarize should be automatically or on_request")
    where = f"concept_matches[{index}]."
    tuning = checks.checked(item, _TUNING, where, warnings)
    model = checks.model(item, api)
    if api == "local":
        from clio_summarizer.inference.local import DEFAULT_MODEL

        tuning.setdefault("citations", "matched" if model == DEFAULT_MODEL else "asked")
        tuning["instruction_copies"] = 2
    rule = ConceptRule(index, tag_re, template, model, summarize, **tuning)
    if rule.reply_tokens < rule.max_tokens:
        warnings.append(f"{where}max_tokens is lowered to {rule.reply_tokens}, a quarter of context_length")
    return rule


def _template(template: object, tag_re: Pattern) -> str | None:
    if template is None:
        return None
    if not isinstance(template, str) or not template:
        raise ValueError("concept should be a quoted name or template")
    compiled = _compiled(tag_re)
    for reference in _GROUP.finditer(template):
        if _group_of(reference) not in (*range(compiled.groups + 1), *compiled.groupindex):
            raise ValueError(f"concept refers to {reference[0]}, and tag_re has no such group")
    return template


def _group_of(reference: re.Match[str]) -> str | int:
    group = reference[1] or reference[2] or reference[3]
    return int(group) if group.isdecimal() else group


def _compiled(pattern: Pattern) -> regex.Pattern[str]:
    import regex

    return regex.compile(pattern.text, regex.DOTALL)  # from that module's cache
