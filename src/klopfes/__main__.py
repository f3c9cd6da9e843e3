"""`python -m klopfes` is the `klopfes` command."""

from klopfes.cli import main

main()
