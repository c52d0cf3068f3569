"""SVM Studio's own format: a list of slides, as JSON."""
