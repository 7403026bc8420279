"""Waiting for something that another process does. The suite's watchdog is the only deadline."""

import os
import signal
import time

import psutil


def until(condition):
    while not (value := condition()):
        time.sleep(0.005)
    return value


def has_ended(pid):
    try:
        process = psutil.Process(pid)
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1
    except psutil.NoSuchProcess:
        return True


def kill(pid):
    """`kill -9`, and wait until it has taken effect."""
    os.kill(pid, signal.SIGKILL)
    until(lambda: has_ended(pid))
