"""Games whose reviews can be worked out on paper."""

from klopfes import Game, Rules

NAMES = ["Léa", "Sam", "Noa", "Max"]
CARDS = ["7c 8d 9s", "8c 9d 7s", "9c 7d 8s", "Tc Jd Qs"], "Kc Kd Qd", "Ah"


def timid_dealer(stake=12, stand_in=False, length=1):
    """Three pass with rubbish. Max, the dealer, passes too, though the pot is his for a knock."""
    game = Game(NAMES, Rules(stake), length=length)
    game.deal(*CARDS)
    for seat in range(4):
        game.apply("pass", stand_in=stand_in and seat == 3)
    return game
