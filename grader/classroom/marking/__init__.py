"""Step 4: people give marks, which are kept as facts and shown in nbgrader's gradebook."""
