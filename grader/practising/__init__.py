"""Endless problems in a notebook, with a record of how they went."""
