"""Files of rows and columns, and the choice of two coordinates and a label among them."""
