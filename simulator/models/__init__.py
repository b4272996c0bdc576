"""Everything that can answer a request: providers, scripts and recordings."""
