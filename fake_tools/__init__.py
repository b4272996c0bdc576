"""Tool contracts, value matchers, world state, faults and the virtual clock. Knows nothing of models."""
