"""Field of view, with remembered ground, for AGE games."""

from age_sight.sight import Sight

__all__ = ["Sight"]
