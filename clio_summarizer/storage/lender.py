"""A pool whose device a core can use as a tier, by naming it in `existing_pool_id`."""

from clio_summarizer.runtime.module import Module
from clio_summarizer.storage._store import Device
from clio_summarizer.storage.tiers import TierSpec


class Lender(Module):
    interposes = False

    spec: TierSpec
    lent = False
    device: Device | None = None  # a persistent core replaces it with one that its journal describes
