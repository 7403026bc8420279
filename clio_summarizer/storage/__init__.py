"""Devices, tiers and the store on them: what the bdev and core modules are built from."""
