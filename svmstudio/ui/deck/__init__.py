"""Documents as teaching material: captions, lessons, editing a deck of scenes, and Present."""
