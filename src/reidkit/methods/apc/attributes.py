"""Written attributes, for table VII. The paper gives only their kinds, so the list is ours."""

COLORS = "black white grey red orange yellow green blue purple pink brown"
GARMENTS = ["shirt", "jacket", "trousers", "shorts", "skirt", "shoes", "backpack"]
PHRASES = """who is a child, who is a teenager, who is a young adult, who is middle-aged,
who is elderly, who is male, who is female, with short hair, with long hair, with a ponytail,
with curly hair, with dark hair, with fair hair, with grey hair, with a bald head, with a beard,
with a hat, with a cap, with a hood, with glasses, with a scarf, with short sleeves,
with long sleeves, with a striped top, with a checked top, with a printed top, with a long coat,
with a dress, with a suit, with jeans, with boots, with sandals, with a handbag,
with a shoulder bag, with a suitcase, with no bag"""

WRITTEN_ATTRIBUTES = [
    f"A photo of a person {attribute.strip()}."
    for attribute in [
        *PHRASES.split(","),
        *(f"in {color} {garment}" for garment in GARMENTS for color in COLORS.split()),
    ]
]
