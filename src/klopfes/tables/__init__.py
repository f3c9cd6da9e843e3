"""A table's life: seats, turns, pacing and the store. Knows nothing of HTTP."""
