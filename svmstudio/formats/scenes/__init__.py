"""From a table to a scene, which keeps the table open."""
