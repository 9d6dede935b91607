"""Step 5: what counts, each grade and each reason to wait. Nothing here reads or writes."""
