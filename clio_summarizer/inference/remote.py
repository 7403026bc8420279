"""The backend for a model server that speaks the Ollama or the OpenAI protocol."""

from clio_summarizer.inference import bodies
from clio_summarizer.inference.credentials import read_token
from clio_summarizer.inference.exchange import Endpoint, Reply, Request
from clio_summarizer.inference.faults import CapFieldRefused
from clio_summarizer.inference.replies import read_reply
from clio_summarizer.inference.transport import Transport


class RemoteBackend:
    """Construction never fails: a bad URL or token is the fault of each request, where status can show it."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._transport: Transport | None = None
        self._refuses_max_tokens: set[str] = set()

    async def complete(self, request: Request) -> Reply:
        if self._endpoint.api == "ollama":
            return await self._exchange(request, bodies.ollama_body(request))
        # The old name goes first, because servers that do not know the new one ignore it silently.
        if request.model not in self._refuses_max_tokens:
            try:
                return await self._exchange(request, bodies.openai_body(request, "max_tokens"))
            except CapFieldRefused:
                self._refuses_max_tokens.add(request.model)
        return await self._exchange(request, bodies.openai_body(request, "max_completion_tokens"))

    async def close(self) -> None:
        if self._transport is not None:
            await self._transport.close()

    async def _exchange(self, request: Request, body: bytes) -> Reply:
        endpoint = self._endpoint
        if self._transport is None:
            url = bodies.request_url(endpoint)
            self._transport = Transport(url, endpoint.connect_timeout_s, max(1, endpoint.concurrency))
        return read_reply(endpoint.api, request, await self._transport.post(body, read_token(endpoint)))
