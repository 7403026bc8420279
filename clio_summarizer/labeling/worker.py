"""One attempt at one source, from reading it to recording how it ended."""

import logging

from clio_summarizer.content.extract import name_hint
from clio_summarizer.deriving.asker import Asker
from clio_summarizer.deriving.failures import LATER_ROUNDS_S, RETRY_S
from clio_summarizer.deriving.store import BlobStore, Stored, label_of
from clio_summarizer.inference.exchange import Fault, FaultKind
from clio_summarizer.inference.gateway import Withdrawn
from clio_summarizer.labeling.draft import Draft
from clio_summarizer.labeling.job import Job
from clio_summarizer.labeling.ledger import Row
from clio_summarizer.labeling.plan import Skip, Stale, plan_blob
from clio_summarizer.labeling.rules import Rule
from clio_summarizer.labeling.tracker import TAKEN, Outcome, Tracker, is_users
from clio_summarizer.protocol.errors import ClioError, NoSpace, RuntimeUnavailable

CUT_OFF = "the model's reply was cut off: raise context_length, or set num_predict"

log = logging.getLogger("clio_summarizer")


class Worker:
    def __init__(self, store: BlobStore, tracker: Tracker, asker: Asker[Job], window: int) -> None:
        self._store = store
        self._tracker = tracker
        self._asker = asker
        self._window = window

    async def run(self, job: Job, row: Row) -> None:
        """Replaces the source's row, unless something else has. Raises only if the store or ledger fails."""
        key, tracker = job.key, self._tracker
        rule = tracker.rule_for(key)
        if job.ticket.withdrawn:
            return
        if rule is None:
            tracker.forget(key)
            return
        outcome, delay = None, RETRY_S
        try:
            outcome = await self._label(job, row, rule)
        except Skip as skip:
            outcome = Outcome("skipped", str(skip))
        except Stale:
            tracker.review(key)
        except Fault:  # a pause, which holds the lane for as long as it lasts
            delay = 0.0
        except Withdrawn, RuntimeUnavailable:
            pass
        except NoSpace as error:
            outcome = Outcome("failed", f"the label cannot be stored: {error}", len(LATER_ROUNDS_S))
        except ClioError as error:
            outcome = Outcome("failed", str(error))
        except Exception as error:
            log.exception("labeling %r failed", key.blob)
            outcome = Outcome("failed", f"internal error: {error!r}")
        if job.ticket.withdrawn:
            return
        if outcome is None:
            tracker.postpone(key, row, rule, delay)
        else:
            tracker.conclude(key, row, rule, outcome)

    async def _label(self, job: Job, row: Row, rule: Rule) -> Outcome:
        if is_users(self._store.stat(label_of(job.key))):
            raise Skip(TAKEN)
        draft = Draft(self._asker, job, rule, self._window)
        name = name_hint(self._tracker.tag_name(job.key.tag) or "", job.key.blob)
        text = await draft.write(await plan_blob(self._store, job.key, row.version, row.size, rule, name))
        if job.ticket.withdrawn:
            raise Withdrawn
        if text:
            match self._store.put_label(job.key, row.version, text):
                case Stored.STALE:
                    raise Stale
                case Stored.TAKEN:
                    raise Skip(TAKEN)
        tokens = draft.prompt_tokens, draft.reply_tokens
        if draft.fault is not None:
            rounds = len(LATER_ROUNDS_S) if draft.fault.kind is FaultKind.TRANSIENT else 0
            return Outcome("partial" if text else "failed", str(draft.fault), rounds, *tokens)
        if draft.cut_off:  # one more round, since a model that runs on tends to do so again
            return Outcome("partial", CUT_OFF, 1, *tokens)
        return Outcome("done", "", 0, *tokens)
