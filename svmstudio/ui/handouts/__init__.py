"""A whole deck, or one of its tabs, as files for people who have no window."""
