"""Pretrained CLIP by the text protocol: `python benchmarks/zero_shot_clip.py DATA`."""

import json
import sys

import numpy as np
import torch

from reidkit.architecture import Architecture
from reidkit.data.images import read_crops
from reidkit.data.reader import read_samples
from reidkit.evaluation.protocols import build_text_task
from reidkit.methods.clip_reid import ClipReIDNetwork
from reidkit.nn.text_encoder import DEPTH, build_frozen_encoder
from reidkit.nn.tokenizer import tokenize
from reidkit.retrieval.metrics import score_embeddings
from reidkit.retrieval.similarity import l2_normalize

CLIP = Architecture(
    method="clip-reid",
    backbone="vit_base_patch16_clip_quickgelu_224.openai",
    size=(256, 128),
    mean=(0.48145466, 0.4578275, 0.40821073),
    std=(0.26862954, 0.26130258, 0.27577711),
)

task, network = build_text_task(read_samples(sys.argv[1])), ClipReIDNetwork(CLIP).eval()
network.load_pretrained()
text_encoder, captions = (
    build_frozen_encoder(DEPTH, pretrained=True),
    task.query["caption"].tolist(),
)
crops = torch.from_numpy(np.stack(list(read_crops(task.gallery, CLIP.size))))
with torch.inference_mode(), torch.autocast("cpu"):
    images = torch.cat([network.features(batch, None)["r"] for batch in crops.split(8)])
    texts = torch.cat(
        [text_encoder(tokenize(captions[i : i + 16])) for i in range(0, len(captions), 16)]
    )
scores = score_embeddings(l2_normalize(texts.float()), l2_normalize(images.float()), task.truth)
result = {
    "mAP": scores.mAP,
    "mAP_interval": scores.compute_interval(scores.ap),
    "rank1": scores.cmc[0],
}
print(json.dumps(result | {"protocol": "text", "rerank": False, "queries": len(scores.ap)}))
