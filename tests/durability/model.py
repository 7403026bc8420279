"""The store as a dictionary, {tag: {blob: (bytes, score)}}. An operation is a tuple, verb first."""

import clio_summarizer as clio


def apply(model, verb, tag, *arguments):
    """Change the model as the operation changes a store. Returns the error that the store raises, if any."""
    if verb in ("delete_tag", "rename_tag") and tag not in model:
        return clio.TagNotFound
    if verb == "delete_tag":
        del model[tag]
    elif verb == "rename_tag":
        if arguments[0] != tag and arguments[0] in model:
            return clio.NameTaken
        model[arguments[0]] = model.pop(tag)
    elif verb == "tag":
        model.setdefault(tag, {})
    elif tag not in model:
        return clio.TagNotFound
    elif verb == "put_many":
        for name, data in arguments[0]:
            apply(model, "put", tag, name, data, None, None)
    else:
        return _apply_to_blob(model[tag], verb, *arguments)
    return None


def _apply_to_blob(blobs, verb, name, *arguments):
    if verb != "put" and name not in blobs:
        return clio.BlobNotFound
    old, score = blobs.get(name, (b"", 1.0))
    if verb == "put":
        data, offset, new_score = arguments
        if offset is not None:
            data = old[:offset].ljust(offset, b"\0") + data + old[offset + len(data) :]
        blobs[name] = bytes(data), score if new_score is None else new_score
    elif verb == "truncate":
        blobs[name] = old[: arguments[0]].ljust(arguments[0], b"\0"), score
    elif verb == "set_score":
        blobs[name] = old, arguments[0]
    else:
        del blobs[name]
    return None


def perform(client, verb, tag, *arguments):
    """Run the operation. Returns the error that the model would also give, if any."""
    try:
        if verb in ("tag", "delete_tag", "rename_tag"):
            getattr(client, verb)(tag, *arguments)
        elif verb == "put":
            client.tag(tag, create=False).put(*arguments[:3], score=arguments[3])
        else:
            getattr(client.tag(tag, create=False), verb)(*arguments)
    except (clio.TagNotFound, clio.BlobNotFound, clio.NameTaken) as error:
        return type(error)
    return None


def contents(client, prefix=""):
    found = {}
    for name in client.tags():
        if name.startswith(prefix):
            tag = client.tag(name, create=False)
            found[name] = {blob: (tag.get(blob), tag.score(blob)) for blob in tag.blobs()}
    return found
