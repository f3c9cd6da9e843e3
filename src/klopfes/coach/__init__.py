"""Hints, advice and reviews, as phrases that the browser and the terminal both word.

Importing this is cheap. The first judgement loads the strategy, which may have to compile.
"""
