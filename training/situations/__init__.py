"""The data and the training of the classifier of mood, news and sensitive replies."""
