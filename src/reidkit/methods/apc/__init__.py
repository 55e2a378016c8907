"""APC. What Makes You Unique? Attribute Prompt Composition for Object Re-Identification.

Equation numbers are the paper's. B is the batch size, S the attribute count, K the number of
selected attributes and M the patch count.
"""
