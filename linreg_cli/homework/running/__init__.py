"""From a submission's code to a verdict on each answer."""
