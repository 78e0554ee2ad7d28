"""Shapes, entities, motion, collisions, events and the frame to show. No I/O, clock or global state."""
