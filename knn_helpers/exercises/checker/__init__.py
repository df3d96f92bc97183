"""Judge an answer. It knows nothing of kNN or of Jupyter."""
