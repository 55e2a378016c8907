"""Training batches: the dataset, the sampler and the augmentation."""
