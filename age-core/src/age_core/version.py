"""The version of age-core, which its build reads from here."""

__version__ = "0.3.0"
