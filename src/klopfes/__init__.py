"""Klopfes, the Hanukkah card game of the Jews of Alsace. docs/api.md lists what is public."""

from klopfes import bots
from klopfes.rules.deal import Deal
from klopfes.rules.game import Game
from klopfes.rules.house_rules import Rules
from klopfes.rules.record import read_record, write_record
from klopfes.rules.refusals import BadRecord, IllegalAction, ImpossibleDeal
from klopfes.rules.view import View

__all__ = [
    "BadRecord",
    "Deal",
    "Game",
    "IllegalAction",
    "ImpossibleDeal",
    "Rules",
    "View",
    "bots",
    "read_record",
    "write_record",
]
