"""The forms of PettingZoo, for games with several players. They need the extra `age-gym[pettingzoo]`."""
