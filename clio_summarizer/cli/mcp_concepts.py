"""The MCP server's tools for concepts. They read what is stored, and never ask a model."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Annotated

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from clio_summarizer.cli.mcp_values import READ_ONLY, name_in, name_out, preview
from clio_summarizer.client.client import Client
from clio_summarizer.protocol.concepts import ConceptInfo, ConceptReport, Slice, cited_ids
from clio_summarizer.protocol.display import printable
from clio_summarizer.protocol.errors import ClioError

type Offset = Annotated[int, Field(ge=0)]


@dataclass
class Standing:
    name: str
    state: str
    reason: str
    facts: int
    slices: int
    synthesized_facts: int


@dataclass
class Concepts:
    concepts: list[Standing]
    next_offset: int | None


@dataclass
class Source:
    """A cited fact. It is the label of `blob` in `tag`, or else came from `attribution`."""

    id: str
    text: str | None
    attribution: str
    tag: str | None
    blob: str | None


@dataclass
class Synthesis:
    concept: Standing
    synthesis: str | None
    sources: list[Source]


@dataclass
class Slices:
    slices: list[Slice]
    sources: list[Source]
    next_offset: int | None


def register(server: MCPServer, connect: Callable[[], AbstractContextManager[Client]]) -> None:
    def ask[Answer](question: Callable[[Client], Answer]) -> Answer:
        try:
            with connect() as client:
                return question(client)
        except ClioError as error:
            raise ToolError(printable(str(error))) from None

    def report_of(name: str, *, slices: bool) -> ConceptReport:
        if (report := ask(lambda client: client.concept(name_in(name)).report(slices=slices))) is None:
            raise ToolError(printable(f"no concept is named {name!r}; list_concepts gives the names"))
        return report

    def standing(info: ConceptInfo) -> Standing:
        sizes = info.facts, info.slices, info.synthesized_facts
        return Standing(name_out(info.name), info.state, printable(info.reason), *sizes)

    def sources(report: ConceptReport, text: str) -> list[Source]:
        wanted = set(cited_ids(text))
        return [
            Source(
                f.id,
                preview(f.text),
                printable(f.attribution),
                f.tag and name_out(f.tag),
                f.blob and name_out(f.blob),
            )
            for f in report.cited
            if f.id in wanted
        ]

    @server.tool(annotations=READ_ONLY)
    def list_concepts(offset: Offset = 0, limit: Annotated[int, Field(ge=1, le=200)] = 50) -> Concepts:
        """List the concepts: collections, such as folders, whose contents are summarized as a whole."""
        page, next_offset = _page(ask(Client.concepts), offset, limit)
        return Concepts(list(map(standing, page)), next_offset)

    @server.tool(annotations=READ_ONLY)
    def read_concept(name: str) -> Synthesis:
        """Read the summary of a whole concept, if one has been made. `sources` resolves its citations."""
        report = report_of(name, slices=False)
        return Synthesis(standing(report.info), report.synthesis, sources(report, report.synthesis or ""))

    @server.tool(annotations=READ_ONLY)
    def read_concept_slices(
        name: str, offset: Offset = 0, limit: Annotated[int, Field(ge=1, le=20)] = 5
    ) -> Slices:
        """Read how a concept grew: a summary of each batch of its facts, oldest first, with its sources."""
        report = report_of(name, slices=True)
        page, next_offset = _page(report.slices, offset, limit)
        return Slices(page, sources(report, "\n".join(each.content for each in page)), next_offset)


def _page[Item](items: list[Item], offset: int, limit: int) -> tuple[list[Item], int | None]:
    return items[offset : offset + limit], offset + limit if offset + limit < len(items) else None
