"""One module or folder for each tab. None imports another."""
