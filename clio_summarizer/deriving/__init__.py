"""What labels and concepts share: each is text that a model derives from a store, and must follow it."""
