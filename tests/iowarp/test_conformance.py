"""The conformance suite, on `clio_cte_iowarp`. Each difference must fail, and in the way that is listed."""

import pytest

import clio_summarizer as clio
from tests import composes as c
from tests.conformance.conftest import client  # noqa: F401
from tests.conformance.test_blobs import *  # noqa: F403
from tests.conformance.test_conditions import *  # noqa: F403
from tests.conformance.test_tags import *  # noqa: F403

pytestmark = pytest.mark.iowarp

DIFFERENCES = {
    "test_any_name_works": "the bindings take only names that are UTF-8",
    "test_a_replica_has_its_own_slot": "the bindings have no replica numbers",
    "test_a_rename_keeps_the_blobs_and_refuses_a_taken_name": "the bindings cannot rename a tag",
    "test_capacity_follows_what_is_stored": "the bindings cannot sync",
    "test_a_stream_of_tiny_pieces_takes_no_extra_room": "the bindings cannot sync",
}


@pytest.fixture(scope="module")
def chain(node, pool_on, tmp_path_factory):
    with clio.start(c.compose(pool_on(node)), home=tmp_path_factory.mktemp("home")) as runtime:
        yield runtime


@pytest.fixture(autouse=True)
def expect_differences(request):
    if reason := DIFFERENCES.get(request.node.name):
        request.applymarker(pytest.mark.xfail(reason=reason, raises=clio.Unsupported, strict=True))
