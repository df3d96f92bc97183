"""The notebook format, once: tags, origins, saved verdicts, and which lessons there are."""
