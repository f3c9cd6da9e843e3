"""Words in four languages. Only `phrase` and `names` may be imported by the rules."""
