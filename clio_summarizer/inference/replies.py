"""Reads a response. Status 200 proves nothing: only a finished, non-blank answer is a reply."""

from typing import Any, NamedTuple

from clio_summarizer.inference import jsontext
from clio_summarizer.inference.bodies import reply_cap
from clio_summarizer.inference.exchange import Api, Fault, FaultKind, Reply, Request
from clio_summarizer.inference.faults import CHECK_ENDPOINT, Response, classify
from clio_summarizer.inference.jsontext import as_object
from clio_summarizer.inference.reasoning import answer_of


class _Generation(NamedTuple):
    text: object
    ending: object
    prompt_tokens: object
    reply_tokens: object


def read_reply(api: Api, request: Request, response: Response) -> Reply:
    """Return the reply in a response, or raise the `Fault` that it amounts to."""
    document = jsontext.decode(response.body)
    fields = as_object(document)
    failed = fields.get("error") or fields.get("object") == "error"
    if not 200 <= response.status < 300 or document is None or failed:
        raise classify(response, document, request.model)
    generation = _ollama(fields, response) if api == "ollama" else _openai(fields, response, request)
    text, ending = generation.text, generation.ending
    finished = ending not in ("length", "model_length", "abort")
    answer = answer_of(text, source=request.text, finished=finished) if isinstance(text, str) else ""
    if not answer:
        remedy = (
            "try another model or prompt"
            if finished
            else "reasoning may have used up the tokens, so raise the rule's num_predict or context_length"
        )
        raise Fault(FaultKind.CONTENT, response.describe(f"an empty reply (finish reason: {ending})", remedy))
    reply_tokens = _count(generation.reply_tokens)
    return Reply(
        jsontext.repair(answer),
        _count(generation.prompt_tokens),
        reply_tokens,
        cut_off=not finished and not (ending == "length" and _reached_cap(request, reply_tokens)),
    )


def _ollama(fields: dict[str, Any], response: Response) -> _Generation:
    if "response" not in fields and "done" not in fields:
        raise Fault(FaultKind.ENDPOINT, response.describe("JSON that is not an Ollama reply", CHECK_ENDPOINT))
    if fields.get("done") is False:
        cause = "an unfinished reply (done: false), as when the model repeats itself"
        raise Fault(FaultKind.CONTENT, response.describe(cause, "try another model or prompt"))
    get = fields.get
    return _Generation(get("response"), get("done_reason"), get("prompt_eval_count"), get("eval_count"))


def _openai(fields: dict[str, Any], response: Response, request: Request) -> _Generation:
    choices = fields.get("choices")
    if not isinstance(choices, list):
        raise Fault(FaultKind.ENDPOINT, response.describe("JSON that is not an OpenAI reply", CHECK_ENDPOINT))
    choice = as_object(choices[0]) if choices else {}
    ending = choice.get("finish_reason")
    if choice.get("error") or ending == "error":
        raise classify(response, {"error": choice.get("error") or "generation failed"}, request.model)
    message = as_object(choice.get("message"))
    if ending == "content_filter":
        raise Fault(FaultKind.CONTENT, response.describe("the reply was withheld (content_filter)"))
    if refusal := message.get("refusal"):
        raise Fault(FaultKind.CONTENT, response.describe(f"the model refused: {refusal}"))
    content = message.get("content")
    if isinstance(content, list):
        parts = map(as_object, content)
        content = "".join(str(part.get("text") or "") for part in parts if part.get("type") == "text")
    usage = as_object(fields.get("usage"))
    return _Generation(content, ending, usage.get("prompt_tokens"), usage.get("completion_tokens"))


def _reached_cap(request: Request, reply_tokens: int) -> bool:
    """A server that reports no count is taken to have stopped at the cap, if there was one."""
    cap = reply_cap(request)
    return cap > 0 and (reply_tokens == 0 or reply_tokens >= cap)


def _count(value: object) -> int:
    return value if type(value) is int and 0 < value < 2**32 else 0
