"""The course's data sets, and the reader of a learner's own files."""

from .dataset import Dataset
from .loading import load

__all__ = ["Dataset", "load"]
