"""Run llama.cpp's server on loopback until killed. Arguments: GGUF file, port, context length."""

import sys
import threading

import xllamacpp


def main(file, port, context_length):
    params = xllamacpp.CommonParams()
    params.model.path = file
    params.hostnames = ["127.0.0.1"]
    params.port = int(port)
    params.n_ctx = int(context_length)
    params.n_parallel = 1  # slots would share the context
    params.sampling.temp = 0
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = 1  # more are slower on busy cores
    server = xllamacpp.Server(params)
    print("listening at", server.listening_address, flush=True)
    threading.Event().wait()


if __name__ == "__main__":
    main(*sys.argv[1:])
