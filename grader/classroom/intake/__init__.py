"""Step 2: a download comes in, and becomes facts."""
