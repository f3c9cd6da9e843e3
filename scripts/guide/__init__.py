"""The measurements and charts of docs/strategy.md."""
