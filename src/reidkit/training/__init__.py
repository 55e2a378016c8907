"""One trainer for every method: batches, the step, the run directory and resuming."""
