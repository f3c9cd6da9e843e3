"""Players for the empty seats. A bot is handed a view and nothing else."""

from importlib import import_module

from klopfes.bots.bot import Bot

NAMES = ("random", "reckless", "easy", "steady", "expert")

__all__ = ["NAMES", "Bot", "create"]


def create(name: str, seed: int | None = None) -> Bot:
    if name not in NAMES:
        raise ValueError(f"There is no bot named {name!r}. The bots are {', '.join(NAMES)}.")
    # Imported on demand, so that nobody waits for a bot that is not at the table.
    bot: Bot = getattr(import_module(f"{__name__}.{name}"), name.title())(seed)
    return bot
