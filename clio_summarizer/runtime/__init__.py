"""The runtime: it creates the pools of a compose file, and serves clients from them."""
