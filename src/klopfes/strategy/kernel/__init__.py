"""The game again, compiled by Numba. Nothing in here allocates, and nothing holds the GIL.

A card is its place in the pack, and a set of cards is a mask of 32 bits:

    bit   31 ..... 24   23 ..... 16   15 ...... 8   7 ....... 0
          A K ... 8 7   A K ... 8 7   A K ... 8 7   A K ... 8 7
            spades        hearts       diamonds        clubs

An action is a card, or one of the five calls, which follow the cards as 32 to 36.
Seats count from the dealer's left, so the dealer is last. A set of seats is a mask of 6 bits.
`hands` is an array of the cards as dealt, by seat, with the Blind at index 6. Play leaves it as it
is: all that changes is in the `Position`, which holds only what the whole table has seen.

A policy is an open-addressed table of 64-bit entries, one for each group of situations:

    bit   62 ................. 24     23      22    15 ... 8     7 ... 0
           hash of the group's key   FINER   CLEAR   2nd share   1st share

A share is the chance of an option in 240ths; the third option has what is left.
"""
