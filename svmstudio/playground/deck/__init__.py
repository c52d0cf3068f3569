"""Scenes in order, with captions and tasks."""
