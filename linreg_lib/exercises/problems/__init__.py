"""Problems with fresh numbers. `lr.check` imports this file, so it imports nothing itself."""
