"""Public benchmarks: their files are fetched and verified, and their rows become ordinary cases."""
