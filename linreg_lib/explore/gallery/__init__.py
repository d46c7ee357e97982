"""The explorers, one to a module."""
