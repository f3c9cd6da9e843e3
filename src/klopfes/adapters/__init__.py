"""Klopfes for research frameworks. Each adapter needs the optional extra of its own name."""
