"""Working with a real IOWarp, through its Python bindings.

follower ▶ watcher ▶ hints, store ▶ files, mirror ▶ catalog, link ▶ bridge (a process of its own) ▶ IOWarp
"""
