"""From a submission's code to a result for each answer."""
