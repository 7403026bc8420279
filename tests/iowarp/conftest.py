import itertools
import sys
from contextlib import ExitStack, closing

import pytest

from benchmarks import iowarp
from benchmarks.processes import scratch_home
from tests import composes as c
from tests.iowarp.nodes import Follower, Node

_NUMBERS = itertools.count()


@pytest.fixture(scope="module")
def new_node():
    """`new_node(...)` configures a runtime, which is ended with the module."""
    with ExitStack() as stack:
        yield lambda **keys: stack.enter_context(closing(Node(stack.enter_context(scratch_home()), **keys)))


@pytest.fixture(scope="module")
def node(new_node):
    return new_node().launch().wait()


@pytest.fixture
def own_node(new_node):
    """`own_node(...)` configures a runtime that the test may stop, and that is ended with the test."""
    with ExitStack() as stack:
        yield lambda **keys: stack.enter_context(closing(new_node(**keys)))


@pytest.fixture(scope="module")
def pool_on():
    """`pool_on(node)` is a compose entry for it. Runtimes started from here on find the bindings."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "path", [*sys.path, str(iowarp.package().parent)])

        def pool_on(node):
            for name in ("HOME", "USER", "CLIO_BIND_ADDR"):
                patch.setenv(name, node.environment[name])
            return {"mod_name": "clio_cte_iowarp", "pool_id": "512.0", "server_conf": str(node.conf)}

        yield pool_on


@pytest.fixture
def name():
    """A tag name that only this test's rule matches."""
    return f"tag{next(_NUMBERS)}.txt"


@pytest.fixture
def follow(tmp_path, model, name):
    """`follow(node, *options)` starts a follower, with one rule for the test's tags unless given `rules`."""
    with ExitStack() as stack:

        def follow(node, *options, rules=None, **keys):
            entry = c.summarizer(model.url, *(rules or [c.rule(tag_re=name)]), **keys)
            return stack.enter_context(closing(Follower(node, tmp_path / node.home.name, entry, *options)))

        yield follow
