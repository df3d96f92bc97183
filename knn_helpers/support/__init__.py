"""What the rest of the package leans on: input checks, text and progress, shipped files."""
