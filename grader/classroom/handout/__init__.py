"""Step 1: the lessons go out, and each version that did is remembered."""
