"""The live stage: tools and state that belong to a real service."""
