"""Show verdicts in a notebook, and keep them true to its cells."""
