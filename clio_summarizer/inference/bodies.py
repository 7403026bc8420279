"""What is sent to a model server: the URL and the JSON body, for each protocol.

A rule's options may add or replace any field except those that make the request what it is:
the model, the input and `stream`.
"""

from collections.abc import Mapping

from clio_summarizer.inference import jsontext
from clio_summarizer.inference.credentials import split_url
from clio_summarizer.inference.exchange import Endpoint, Fault, FaultKind, Request

# Ollama reads these beside `options`, and every sampling setting inside it.
_OLLAMA_TOP_LEVEL = frozenset(
    {"think", "truncate", "shift", "keep_alive", "system", "template", "suffix", "raw", "format", "images"}
    | {"runner", "logprobs", "top_logprobs"}
)
_CAP_OPTIONS = ("num_predict", "max_completion_tokens", "max_tokens")


def request_url(endpoint: Endpoint) -> str:
    """Append the protocol's route to the base URL's path, keeping its query."""
    parts = split_url(endpoint.url)
    if parts.scheme not in ("http", "https") or not parts.hostname or not endpoint.url.strip().isprintable():
        raise Fault(
            FaultKind.ENDPOINT,
            "label_endpoint is not an http or https URL; set it to the model server's base URL, "
            "such as http://127.0.0.1:11434",
        )
    route = "/api/generate" if endpoint.api == "ollama" else "/chat/completions"
    return parts._replace(path=parts.path.rstrip("/").removesuffix(route) + route, fragment="").geturl()


def ollama_body(request: Request) -> bytes:
    """Without `truncate: false` Ollama drops the start of a long prompt, instruction included."""
    body: dict[str, object] = {"truncate": False, "think": False}
    options: dict[str, object] = {}
    if request.context_length > 0:
        options["num_ctx"] = request.context_length
    if request.num_predict > 0:
        options["num_predict"] = request.num_predict
    for name, value in request.options.items():
        if name == "options" and isinstance(value, Mapping):
            options.update(value)
        else:
            (body if name in _OLLAMA_TOP_LEVEL else options)[name] = value
    if isinstance(stop := options.get("stop"), str):  # Ollama takes only a list
        options["stop"] = [stop] if stop else []
    if options:
        body["options"] = options
    body.update(model=request.model, prompt=request.prompt, stream=False)
    return _encode(body)


def openai_body(request: Request, cap_field: str) -> bytes:
    """`cap_field` is the name under which this model takes its cap on reply tokens."""
    body: dict[str, object] = {cap_field: request.num_predict} if request.num_predict > 0 else {}
    for name, value in request.options.items():
        body[cap_field if name == "max_tokens" else name] = value
    if "max_completion_tokens" in body:  # OpenAI refuses a request that has both
        body.pop("max_tokens", None)
    body.update(model=request.model, messages=[{"role": "user", "content": request.prompt}], stream=False)
    return _encode(body)


def reply_cap(request: Request) -> int:
    """Return the cap on reply tokens that the rule asked for, in its options or beside them; 0 for none."""
    nested = request.options.get("options")
    options = {**request.options, **nested} if isinstance(nested, Mapping) else request.options
    caps = (cap for name in _CAP_OPTIONS if isinstance(cap := options.get(name), int))
    return max(0, next(caps, request.num_predict))


def _encode(body: dict[str, object]) -> bytes:
    try:
        return jsontext.encode(body)
    except (TypeError, ValueError, RecursionError) as error:
        raise Fault(FaultKind.CONTENT, f"the rule's options cannot be sent as JSON: {error}") from None
