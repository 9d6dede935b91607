"""Step 3: each notebook that counts is run, and its result is cached."""
