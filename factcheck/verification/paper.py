"""The reader of Sathe and Park (2021): independent pairs, pooled by MIL attention."""

from collections.abc import Sequence

import torch
from tokenizers import Encoding
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from factcheck.runtime.backbone import Backbone
from factcheck.verification.reader import Bag, BagReader, Output, given_attention, masked_softmax, tidy

BERT_TOKENS = 512


def pool(head: nn.ModuleDict, h: Tensor, present: Tensor, attention: Tensor | None = None) -> tuple[Tensor, Tensor]:
    """The paper's equations, from [CLS] vectors `h` [bags, sentences, width] to logits and attention."""
    instances = head["W"](h).float().relu()
    if attention is None:
        attention = masked_softmax(head["V"](h)[..., 0].float().sigmoid(), present)
    return (attention[..., None] * instances).sum(1), attention


class PaperReader(BagReader):
    def __init__(self, backbone: Backbone, classes: int = 3) -> None:
        super().__init__(backbone)
        instance = nn.Linear(backbone.width, classes)
        nn.init.constant_(instance.bias, 2.0)  # a class whose ReLU starts closed never learns
        self.head = nn.ModuleDict({"W": instance, "V": nn.Linear(backbone.width, 1)})

    def forward(self, bags: Sequence[Bag]) -> Output:
        pairs = [self.tokenize(sentence, bag.claim) for bag in bags for sentence in bag.sentences]
        vectors = self.backbone([pair.ids for pair in pairs], [pair.type_ids for pair in pairs])
        sizes = [len(bag.sentences) for bag in bags]
        h = pad_sequence(list(vectors.split(sizes)), batch_first=True)
        present = (torch.arange(max(sizes)) < torch.tensor(sizes)[:, None]).to(h.device)
        return Output(*pool(self.head, h, present, given_attention(bags)))

    def size(self, bag: Bag) -> int:
        return len(bag.sentences) * max(len(self.tokenize(sentence, bag.claim)) for sentence in bag.sentences)

    def tokenize(self, sentence: str, claim: str) -> Encoding:
        pair = self.backbone.tokenizer.encode(tidy(sentence), tidy(claim))
        if not self.backbone.is_deberta:  # absolute positions end here
            pair.truncate(BERT_TOKENS, direction="left")
        return pair
