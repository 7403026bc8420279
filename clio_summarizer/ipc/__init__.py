"""How processes find and reach the runtime: the home, the handshake and the shared-memory channel."""
