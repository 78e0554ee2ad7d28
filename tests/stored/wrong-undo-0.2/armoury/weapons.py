class Weapon:
    def __init__(self, name):
        self.name = name


SWORD = Weapon("sword")
