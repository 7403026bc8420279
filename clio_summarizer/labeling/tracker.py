"""Which sources are owed a label: every change to a ledger row is decided here.

Nothing is taken on trust from a report but the key. The store is asked what is true now, so reports may come
late, twice or in any order.
"""

import logging
import time
from collections.abc import Callable
from typing import NamedTuple

from clio_summarizer.deriving.failures import LATER_ROUNDS_S, storable
from clio_summarizer.deriving.store import BlobStore, Key, Stat, label_of
from clio_summarizer.labeling import plan
from clio_summarizer.labeling.ledger import Ledger, Row
from clio_summarizer.labeling.rules import ONE_CALL, Rule, Rules
from clio_summarizer.labeling.runs import History
from clio_summarizer.protocol.labels import LABEL_SUFFIX, LabelState

EMPTY = "the blob is empty"
TAKEN = "a user's own blob has the label's name"
DELETED = "the label was deleted: retry or backfill restores it"

SETTLE_S = 0.01
LONGEST_SETTLE_S = 5.0

_MEDIUM_BLOB = 1 << 20
_NAMES_CACHED = 65536

log = logging.getLogger("clio_summarizer")


class Outcome(NamedTuple):
    """How an attempt ended. `rounds` is how many later rounds such an ending deserves."""

    state: LabelState
    reason: str = ""
    rounds: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0


def is_users(label: Stat | None) -> bool:
    return label is not None and not label.derived


def _lane(size: int, rule: Rule) -> int:
    if size <= plan.SMALL_BLOB or rule.reduce in ONE_CALL:
        return 0
    return 1 if size <= _MEDIUM_BLOB else 2


class Tracker:
    """`on_change` hears of each row that is replaced or removed."""

    def __init__(
        self,
        rules: Rules,
        store: BlobStore,
        ledger: Ledger,
        history: History,
        on_change: Callable[[Key, Row | None], None],
    ) -> None:
        self.rules = rules
        self._store = store
        self._ledger = ledger
        self._history = history
        self._on_change = on_change
        self._names: dict[int, str] = {}
        self._clock_offset = time.time() - time.monotonic()

    def now(self) -> float:
        """Seconds since the epoch, on a clock that is never set back."""
        return time.monotonic() + self._clock_offset

    def tag_name(self, tag: int) -> str | None:
        name = self._names.get(tag)
        return self.review_tag(tag) if name is None else name

    def rule_for(self, key: Key) -> Rule | None:
        name = self.tag_name(key.tag)
        return None if name is None else self.rules.match(name, key.blob)

    def reported(self, key: Key) -> None:
        """The key was put, truncated or deleted through the summarizer."""
        if key.blob.endswith(LABEL_SUFFIX):
            self.review_label(Key(key.tag, key.blob.removesuffix(LABEL_SUFFIX)))
        else:
            self.review(key, reported=True)

    def review(self, key: Key, *, reported: bool = False) -> None:
        """Bring the row into line with the source's version."""
        rule = self.rule_for(key)
        row = self._ledger.get(key)
        if rule is None and row is None:
            return
        stat = self._store.stat(key)
        if row and stat and row.version == stat.version:
            return
        if rule and stat and stat.watched and (reported or self._report_is_missing(key, stat)):
            self.owe(key, stat, rule, delay=self._time_to_settle(row, stat))
        elif row:
            self.forget(key)

    def review_label(self, source: Key, *, after_crash: bool = False) -> None:
        """Bring the row into line with whatever holds the label's name."""
        if self._ledger.get(source) is None:
            return
        label = self._store.stat(label_of(source))  # first, as a change to the source also removes it
        self.review(source)
        if (row := self._ledger.get(source)) is None:
            return
        stored = row.state in ("done", "partial")
        if is_users(label):
            if row.reason != TAKEN:
                self._skip(source, row, TAKEN)
        elif row.reason == TAKEN or (label is None and stored and after_crash):
            self.requeue(source)
        elif label is None and stored:
            self._skip(source, row, DELETED)

    def review_tag(self, tag: int, *, renamed: bool = False, old_name: str | None = None) -> str | None:
        """Look the name up afresh, and carry a rename or a deletion through to the tag's sources."""
        self._names.pop(tag, None)
        name, known = self._store.tag_name(tag), self._ledger.tag_name(tag)
        if name is None:
            if known is not None:
                for key in self._ledger.keys(tag):
                    self.forget(key)
                self._ledger.put_tag_name(tag, None)
            return None
        if name:
            if renamed or known not in (None, name):
                self._rejudge(tag, name, known if old_name is None and known != name else old_name)
            if len(self._names) >= _NAMES_CACHED:
                self._names.clear()
            self._names[tag] = name
        if known is None or (name and name != known):
            self._ledger.put_tag_name(tag, name)
        return name or known or ""

    def owe(self, key: Key, stat: Stat, rule: Rule, *, delay: float = 0.0) -> None:
        now = since = self.now()
        if (old := self._ledger.get(key)) and old.state == "pending":
            since = old.time
        lane = _lane(stat.size, rule)
        row = Row("pending", stat.version, stat.size, rule.model, rule.fingerprint, lane, since, now + delay)
        if stat.size:
            self._put(key, row)
        else:
            self._skip(key, row, EMPTY)

    def requeue(self, key: Key) -> bool:
        """Owe a label for the source as it is now, if it exists and matches a rule."""
        if (rule := self.rule_for(key)) and (stat := self._store.stat(key)):
            self.owe(key, stat, rule)
            return True
        return False

    def postpone(self, key: Key, row: Row, rule: Rule, delay: float) -> None:
        """Send the source to the back of its lane, at no cost to its rounds."""
        self._put(key, row._replace(model=rule.model, due=self.now() + delay))

    def conclude(self, key: Key, row: Row, rule: Rule, outcome: Outcome) -> None:
        state, reason, deserved, *tokens = outcome
        if reason:
            reason = storable(reason)
            if state != "skipped" and (state, reason) not in self._ledger.causes:
                log.warning(
                    "the label of %r in %r is %s: %s", key.blob, self.tag_name(key.tag), state, reason
                )
            if state == "failed" and row.state == "partial":  # the earlier round's label is still there
                state, tokens = "partial", [row.prompt_tokens, row.reply_tokens]
        now, due, rounds = self.now(), None, row.rounds
        if rounds < deserved:
            due, rounds = now + LATER_ROUNDS_S[rounds], rounds + 1
        else:
            self._ledger.cache.forget(key, keeping=row.version)
        model, fingerprint = rule.model, rule.fingerprint
        self._put(
            key,
            Row(
                state, row.version, row.size, model, fingerprint, row.lane, now, due, reason, rounds, *tokens
            ),
        )

    def forget(self, key: Key) -> None:
        self._put(key, None)

    def _time_to_settle(self, old: Row | None, stat: Stat) -> float:
        """The longer a blob has kept changing without a label, the longer it must now be still."""
        now = self.now()
        unlabeled_for = now - old.time if old and old.state == "pending" else 0.0
        still_for = max(now - stat.version / 1e9, 0.0)
        return max(min(max(unlabeled_for / 2, SETTLE_S), LONGEST_SETTLE_S) - still_for, 0.0)

    def _report_is_missing(self, key: Key, stat: Stat) -> bool:
        """Whether this version is one that a report is, or was, due for."""
        name = self.tag_name(key.tag) or ""
        return stat.version > self._ledger.watermark and self._history.matched(name, key.blob, stat.version)

    def _rejudge(self, tag: int, name: str, old_name: str | None) -> None:
        """A blob is owed if the rename gave it a rule, or another rule. With no old name, any rule is new."""
        if self._ledger.tag_name(tag) is None:
            self._ledger.put_tag_name(tag, "")  # if this is cut short, the next look at the tag repeats it
        for key in self._ledger.keys(tag):
            if self.rules.match(name, key.blob) is None:
                self._store.drop_label(key)
                self.forget(key)
        if not self.rules.may_match(name):
            return
        for blob, stat in self._store.scan(tag):
            rule = self.rules.match(name, blob)
            before = None if old_name is None else self.rules.match(old_name, blob)
            if rule is None or rule is before:
                continue
            key = Key(tag, blob)
            row = self._ledger.get(key)
            if row.fingerprint != rule.fingerprint if row else stat.watched and before is None:
                self.owe(key, stat, rule)

    def _skip(self, key: Key, row: Row, reason: str) -> None:
        self._ledger.cache.forget(key, keeping=row.version)
        skipped = Row(
            "skipped", row.version, row.size, row.model, row.fingerprint, row.lane, self.now(), None, reason
        )
        self._put(key, skipped)

    def _put(self, key: Key, row: Row | None) -> None:
        self._ledger.put(key, row)
        self._on_change(key, row)
