"""The exercises themselves, one module a lesson."""
