"""The tabs of the inspector: one a file, and none imports another."""
