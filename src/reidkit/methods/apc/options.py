"""APC's recipe options."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from reidkit.architecture import Options
from reidkit.nn.text_encoder import DEPTH


class APCOptions(Options):
    dictionary: Literal["prompts", "vectors", "written", "none"] = "prompts"
    """Learned prompts, free vectors, written sentences, or none (tables VI, VII)."""
    attributes: Annotated[int, Field(ge=2)] = 256
    """S, the dictionary's size. Half are selected for each image."""
    tokens: PositiveInt = 4
    """L, the number of learned tokens in each prompt."""
    noun: str | None = None
    """The prompts' last word; the data's default if unset, and none if empty."""
    read_padding: bool = False
    """Take each prompt's output one position after its end token, as the authors' code does."""
    composition: NonNegativeInt = 1
    """The number of layers of eq. 8, and of eq. 9. With 0, prompts are pooled by cosine."""
    orthogonality: NonNegativeFloat = 0.1
    """κ, the weight of eq. 6."""
    orthogonality_norm: Literal["matrix-1", "frobenius"] = "matrix-1"
    """The matrix norm in eq. 6."""
    loss: Literal["sum", "mean"] = "sum"
    """Eq. 15's sum, or the authors' code's means of the cross-entropies and of the triplets."""
    temperature: PositiveFloat = 0.007
    """τ in eq. 14."""
    margin: float | None = None
    """The triplet margin; the soft margin if unset."""
    slow_share: Annotated[float, Field(ge=0, lt=1)] = 0.11
    """The fraction of its initial weights that the slow stream retains at the end of the run."""
    slow_every: PositiveInt = 50
    """The number of steps between updates of the slow stream and the prototypes."""
    captions: bool = False
    """Also train a text encoder on captions, for search by description."""
    caption_temperature: PositiveFloat = 0.02
    """The temperature of the caption loss."""
    text_depth: Annotated[int, Field(ge=1, le=DEPTH)] = DEPTH
    """The number of blocks kept in the text encoder."""
