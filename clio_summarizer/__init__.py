"""Write a blob, and a searchable description of it appears beside it."""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from clio_summarizer.client.aio import AsyncClient as AsyncClient
    from clio_summarizer.client.aio import AsyncConcept as AsyncConcept
    from clio_summarizer.client.aio import AsyncTag as AsyncTag
    from clio_summarizer.client.client import Client as Client
    from clio_summarizer.client.client import connect as connect
    from clio_summarizer.client.concept import Concept as Concept
    from clio_summarizer.client.launch import Runtime as Runtime
    from clio_summarizer.client.launch import start as start
    from clio_summarizer.client.launch import stop as stop
    from clio_summarizer.client.tag import Tag as Tag
    from clio_summarizer.protocol.concepts import ConceptInfo as ConceptInfo
    from clio_summarizer.protocol.concepts import ConceptReport as ConceptReport
    from clio_summarizer.protocol.concepts import Fact as Fact
    from clio_summarizer.protocol.concepts import Slice as Slice
    from clio_summarizer.protocol.errors import *  # noqa: F403
    from clio_summarizer.protocol.labels import Backfill as Backfill
    from clio_summarizer.protocol.labels import LabelInfo as LabelInfo
    from clio_summarizer.protocol.records import BlobInfo as BlobInfo
    from clio_summarizer.protocol.records import Hit as Hit

# Each loads when it is first used: the runtime and the labeler import this package too, and start faster so.
_EXPORTS = {
    "client.aio": "AsyncClient AsyncConcept AsyncTag",
    "client.client": "Client connect",
    "client.concept": "Concept",
    "client.launch": "Runtime start stop",
    "client.tag": "Tag",
    "protocol.concepts": "ConceptInfo ConceptReport Fact Slice",
    "protocol.errors": "BlobChanged BlobNotFound ClioError ConfigError Damaged InvalidArgument "
    "NameTaken NoSpace RuntimeUnavailable TagNotFound Unsupported",
    "protocol.labels": "Backfill LabelInfo",
    "protocol.records": "BlobInfo Hit",
}
_MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names.split()}

if not TYPE_CHECKING:
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return __all__
