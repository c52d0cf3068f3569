"""The toolbar, the left panel and the timeline."""
