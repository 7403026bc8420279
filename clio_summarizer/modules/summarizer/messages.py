"""Messages between the runtime and its labeler: pickles behind a length, on a private socket pair.

To the labeler: (number, request, arguments). Number 0 wants no answer.
From it: (number, status, value), or (0, log level, text).
"""

import pickle
import struct

LENGTH = struct.Struct("<Q")


def pack(*message: object) -> bytes:
    body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return LENGTH.pack(len(body)) + body
