"""Run folders: making them, filling them and reading them back."""
