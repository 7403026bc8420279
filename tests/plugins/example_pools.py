"""Pool modules in plain Python, installed by the .dist-info folder beside this file."""

import threading
import time

from clio_summarizer import InvalidArgument
from clio_summarizer.protocol.methods import Method
from clio_summarizer.runtime.module import Module


class Relay(Module):
    """Takes every blob and tag verb through Python, and changes nothing."""

    def methods(self):
        verbs = [method for method in Method if Method.GET_OR_CREATE_TAG <= method <= Method.GET_TAG_NAME]
        return dict.fromkeys(verbs, lambda task: task.forward())


class Shouter(Module):
    """Stores text in upper case, and signs what is read."""

    def configure(self, earlier):
        self.signature = self.entry.keys["signature"].encode()
        self.puts = 0

    def methods(self):
        return {Method.PUT_BLOB: self.put, Method.GET_BLOB: self.get}

    def put(self, task):
        if task.name == "forbidden":
            raise InvalidArgument("that name is forbidden")
        if task.name == "bug":
            raise ZeroDivisionError("a bug in the module")
        self.puts += 1
        task.data = task.data.upper()
        task.forward()

    def get(self, task):
        task.forward()
        task.result.reply += self.signature

    def monitor(self):
        return {"shouted": self.puts}

    def destroy(self):
        (self.home / "destroyed").write_text(str(self.puts))


class Renamer(Module):
    """Stores each blob under a longer name."""

    def methods(self):
        return {Method.PUT_BLOB: self.put}

    def put(self, task):
        task.name = f"my {task.name}"
        task.forward()


class Oracle(Module):
    """Answers methods that no other pool has heard of, and cannot name a tag."""

    REVERSE, WAIT, RELEASE = 777, 778, 779

    def create(self):
        self.released = threading.Event()
        self.waiting = 0

    def methods(self):
        return {
            self.REVERSE: self.reverse,
            self.WAIT: self.wait,
            self.RELEASE: lambda task: self.released.set(),
            Method.GET_TAG_NAME: self.refuse,
        }

    def reverse(self, task):
        task.result.reply = task.data[::-1]

    def wait(self, task):
        self.waiting += 1
        self.released.wait()
        task.result.reply = b"late" * 1000

    def refuse(self, task):
        raise InvalidArgument("the tag is on another node")

    def monitor(self):
        return {"waiting": self.waiting}


class Dawdler(Module):
    """Makes the runtime stall after it starts each thread, as a busy machine may."""

    def configure(self, earlier):
        start = threading.Thread.start

        def start_and_stall(thread):
            start(thread)
            time.sleep(0.3)

        threading.Thread.start = start_and_stall


class Hoarder(Module):
    """Has a bug where a client attaches."""

    def shared_store(self):
        raise ZeroDivisionError("a bug in the module")
