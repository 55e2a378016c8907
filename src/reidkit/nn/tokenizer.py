"""CLIP's byte-pair tokenizer. Its vocabulary is package data, so it needs no download."""

__lazy_modules__ = ["ftfy", "regex", "tiktoken"]

import gzip
import html
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import ftfy
import regex
import tiktoken
import torch

CONTEXT_LENGTH, VOCABULARY_SIZE = 77, 49_408
START_TOKEN_ID, END_TOKEN_ID = VOCABULARY_SIZE - 2, VOCABULARY_SIZE - 1
WORD_PATTERN = r"(?i)'s|'t|'re|'ve|'m|'ll|'d|\p{L}+|\p{N}|[^\s\p{L}\p{N}]+"


@cache
def _load_encoding() -> "tiktoken.Encoding":
    """Return the encoding of space-terminated words. The space is CLIP's end-of-word mark."""
    content = files("reidkit.nn").joinpath("clip_vocabulary/tokens.txt.gz").read_bytes()
    tokens = map(bytes.fromhex, gzip.decompress(content).decode().split())
    token_ids = {token: token_id for token_id, token in enumerate(tokens)}
    return tiktoken.Encoding("clip", pat_str="[^ ]+ ", mergeable_ranks=token_ids, special_tokens={})


def _encode_text(text: str) -> list[int]:
    text = html.unescape(html.unescape(ftfy.fix_text(text)))
    words = regex.findall(WORD_PATTERN, " ".join(text.split()).lower())
    token_ids = _load_encoding().encode_ordinary("".join(f"{word} " for word in words))
    return [START_TOKEN_ID, *token_ids[: CONTEXT_LENGTH - 2], END_TOKEN_ID]


def tokenize(texts: Sequence[str]) -> torch.Tensor:
    """Return int64 token ids [len(texts), L], padded with zeros to the longest text.

    Each row starts with `START_TOKEN_ID`, and has `END_TOKEN_ID`, the highest id, after its last
    word. A text is truncated so that L is at most `CONTEXT_LENGTH`.
    """
    rows = [torch.tensor(_encode_text(text)) for text in texts]
    return torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
