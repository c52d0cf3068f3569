"""Pictures and tables out of the window."""
