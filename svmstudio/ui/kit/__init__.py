"""Widgets and strokes that know nothing of a window."""
