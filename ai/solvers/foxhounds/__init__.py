"""Fox and Hounds, solved by working backwards through every position.

Hounds only advance, and an advance raises the rank of their set in the combinatorial number system. So
going through the sets from the highest rank down meets every position after all that can follow it.
"""
