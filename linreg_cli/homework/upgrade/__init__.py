"""Bring a marks folder of an older format up to date. It is imported only for such a folder."""
