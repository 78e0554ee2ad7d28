"""Objects that are linked far more deeply than Python's stack goes in a browser."""

import sys

from age_core import Control, Game


class Room:
    def __init__(self):
        self.neighbours, self.visits = [], 0


class Node:
    def __init__(self, rest):
        self.rest = rest


class Labyrinth(Game):
    """Walk through rooms that list their neighbours."""

    tick = None
    controls = {"walk": Control("w"), "undo": Control("u", undoes=True)}

    def setup(self, board):
        rooms = {(x, y): Room() for x in range(80) for y in range(50)}
        for (x, y), room in rooms.items():
            room.neighbours = [rooms[at] for at in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)) if at in rooms]
        self.room, self.node = rooms[0, 0], None
        for _ in range(20_000):
            self.node = Node(self.node)
        board.on_action("walk", self.walk)

    def walk(self, event):
        left, self.room, self.node = self.room, self.room.neighbours[0], self.node.rest
        self.room.visits = left.visits + 1
        print("nodes in memory:", sys.getrefcount(Node))  # Each one refers to its class until it is freed.

    def status(self):
        length, node = 0, self.node
        while node is not None:
            length, node = length + 1, node.rest
        return [f"walked {self.room.visits}, nodes {length};"]
