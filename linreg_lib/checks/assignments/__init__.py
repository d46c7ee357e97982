"""The exercises of the two assignments."""
