"""Keep the catalogues in step with the English, and check them. See docs/translating.md."""
