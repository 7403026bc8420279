"""The core's compose entry, checked."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from clio_summarizer.runtime.compose import Entry, key_warnings
from clio_summarizer.runtime.module import Module
from clio_summarizer.storage._store import POLICIES
from clio_summarizer.storage.lender import Lender
from clio_summarizer.storage.tiers import TierSpec, parse_score, parse_tier

_TIER_KEYS = ("path", "bdev_type", "capacity_limit", "score", "persistence_level", "existing_pool_id")


class Tier(NamedTuple):
    spec: TierSpec
    lender: Lender | None


def read_policy(entry: Entry) -> str:
    dpe = entry.keys.get("dpe") or {}
    if not isinstance(dpe, Mapping):
        entry.warn("dpe should be a mapping with dpe_type; max_bw applies")
        return "max_bw"
    for warning in key_warnings(dpe, ("dpe_type",)):
        entry.warn(f"dpe: {warning}")
    if (policy := str(dpe.get("dpe_type") or "max_bw").strip().lower()) not in POLICIES:
        entry.warn(f"dpe_type should be {' or '.join(POLICIES)}; max_bw applies")
        return "max_bw"
    return policy


def read_tiers(entry: Entry, home: Path, earlier: Mapping[str, Module]) -> list[Tier]:
    listed = entry.keys.get("storage")
    if not isinstance(listed, list | tuple) or not listed:
        raise entry.error(
            "storage should list at least one tier, each with path, bdev_type and capacity_limit"
        )
    tiers: list[Tier] = []
    for index, keys in enumerate(listed):
        warnings: list[str] = []
        try:
            tier = _read_tier(entry, keys, home, earlier, warnings)
            if any(tier.spec.path == other.spec.path for other in tiers):
                raise ValueError(f"{tier.spec.path} is listed twice")
        except ValueError as error:
            raise entry.error(f"storage[{index}]: {error}") from None
        tiers.append(tier)
        for warning in warnings:
            entry.warn(f"storage[{index}]: {warning}")
    return tiers


def _read_tier(
    entry: Entry, keys: object, home: Path, earlier: Mapping[str, Module], warnings: list[str]
) -> Tier:
    if not isinstance(keys, Mapping):
        raise ValueError("it should be a mapping")
    warnings += key_warnings(keys, _TIER_KEYS, ("growth_unit",))
    if (pool_id := entry.pool_id_at(keys, "existing_pool_id")) is None:
        return Tier(parse_tier(keys, home, entry.folder, warnings), None)
    lender = earlier.get(pool_id)
    if not isinstance(lender, Lender):
        raise ValueError(f"existing_pool_id is {pool_id}, but no earlier clio_bdev has that pool_id")
    if lender.lent:
        raise ValueError(f"the device {pool_id} is another tier already")
    lender.lent = True
    return Tier(
        lender.spec._replace(score=parse_score(keys.get("score"), lender.spec.bdev_type, warnings)), lender
    )
