"""The expected ids come from open_clip 4.3's tokenizer."""

import pytest

from reidkit.nn.tokenizer import CONTEXT_LENGTH, END_TOKEN_ID, START_TOKEN_ID, tokenize

EXPECTED_IDS = {
    "": [],
    "A photo of a": [320, 1125, 539, 320],
    "She's wearing a T-shirt; he'LL": [1043, 568, 3309, 320, 339, 268, 2523, 282, 797, 1342],
    "1,234.5kg!!": [272, 267, 273, 274, 275, 269, 276, 7817, 748],
    "Zoë’s naïve café": [4397, 40520, 568, 1097, 35689, 563, 15304],
    "ZoÃ« &amp;amp; Bo &lt;3": [4397, 40520, 261, 2525, 283, 274],
    "ﬁne ＦＵＬＬ ½ ² ٣": [3797, 1476, 33613, 41175, 149, 352],
    "👩\u200d👩\u200d👧 ❤️": [26304, 26304, 964, 356, 1752],
    "a\tb\nc\x00d\x1f\u200b\xa0e": [320, 321, 4480, 9844, 324],
    "</w> a</w>": [34308, 342, 285, 320, 34308, 342, 285],
}


@pytest.mark.parametrize("text", EXPECTED_IDS, ids=ascii)
def test_token_ids_match_clip(text):
    assert tokenize([text]).tolist() == [[START_TOKEN_ID, *EXPECTED_IDS[text], END_TOKEN_ID]]


def test_rows_are_truncated_and_zero_padded():
    long_row, short_row = tokenize(["a " * 200, "a"]).tolist()
    assert long_row == [START_TOKEN_ID, *[320] * (CONTEXT_LENGTH - 2), END_TOKEN_ID]
    assert short_row == [START_TOKEN_ID, 320, END_TOKEN_ID, *[0] * (CONTEXT_LENGTH - 3)]
