"""The default reader: the whole bag in one sequence, with MIL weights that gate the top layers.

The lower layers see `[CLS] sentences [SEP] claim [SEP]` as the pretrained model would. A look ahead then notes which
sentences the claim attends to in the layers above. A learned mix of those heads, and each sentence's own vector, give
the MIL weights. The top layers see each sentence in proportion to its weight, so even weights change nothing.
"""

import copy
import math
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from factcheck.errors import InputError
from factcheck.runtime.backbone import Backbone, pad
from factcheck.runtime.deberta import Pass
from factcheck.verification.reader import Bag, BagReader, masked_softmax, tidy

# A token's owner is its sentence's index, or one of these.
CLAIM, SPECIAL, PADDING = -1, -2, -3

GATED_LAYERS = 4
SHARPNESS = 1.5
SHUT = 0.02  # under this share of the top weight, a sentence does not enter the gated layers
MIX_GAIN = 8.0  # lets the few mixing weights learn at the adapters' rate
FLOOR = 1e-9
MAX_TOKENS = 4096  # memory grows with the square of this


class JointReader(BagReader):
    def __init__(self, backbone: Backbone) -> None:
        super().__init__(backbone)
        classifier = backbone.nli_head()
        config = backbone.model.config
        self.gate = config.num_hidden_layers - GATED_LAYERS
        self.watched = (self.gate, self.gate + 2)
        mix = nn.Linear(len(self.watched) * config.num_attention_heads, 1, bias=False)
        content = nn.Linear(backbone.width, 1, bias=False)
        nn.init.zeros_(mix.weight)
        nn.init.zeros_(content.weight)
        self.head = nn.ModuleDict({"classifier": classifier, "mix": mix, "content": content})
        self.cls, self.sep = backbone.tokenizer.encode("").ids

    def forward(self, bags: Sequence[Bag], attention: Tensor | None = None) -> tuple[Tensor, Tensor]:
        rows, owned = zip(*map(self.tokenize, bags), strict=True)
        if (longest := max(map(len, rows))) > MAX_TOKENS:
            raise InputError(f"These sentences make {longest:,} tokens, and the limit is {MAX_TOKENS:,}. Lower k.")
        ids, owners = pad(rows, 0), pad(owned, PADDING)
        count = max(len(bag.sentences) for bag in bags)
        member = (owners[..., None] == torch.arange(count, device=ids.device)).float()  # [bags, tokens, sentences]

        run = Pass(self.backbone.model, ids, owners != PADDING)
        run.run_to(self.gate)
        if attention is None:
            attention = self.attend(run, owners == CLAIM, member) if count > 1 else member.amax(1)
        openness = (attention / attention.amax(-1, keepdim=True)).clamp_min(FLOOR).log()
        gates = (member * openness[:, None]).sum(-1)
        run.bias = run.bias + gates.to(run.bias.dtype)
        run.keep((gates >= math.log(SHUT)) & (owners != PADDING))
        return self.head["classifier"](run.finish().float()).float(), attention

    def tokenize(self, bag: Bag) -> tuple[list[int], list[int]]:
        """Token ids, and each token's owner. Nothing is cut: DeBERTa's positions are relative."""
        encode = self.backbone.tokenizer.encode
        pieces = [([self.cls], SPECIAL)]
        for owner, text in [*enumerate(bag.sentences), (CLAIM, bag.claim)]:
            if owner == CLAIM:
                pieces.append(([self.sep], SPECIAL))
            pieces.append((encode(tidy(text), add_special_tokens=False).ids or [self.sep], owner))
        pieces.append(([self.sep], SPECIAL))
        return [i for ids, _ in pieces for i in ids], [owner for ids, owner in pieces for _ in ids]

    def attend(self, run: Pass, in_claim: Tensor, member: Tensor) -> Tensor:
        """The MIL weights: [bags, sentences]."""
        spread = in_claim.any(0).nonzero()
        rows = slice(int(spread[0]), int(spread[-1]) + 1)
        with torch.no_grad():
            ahead = copy.copy(run)
            scores = ahead.scores()
            first = claim_focus(scores[:, :, rows], in_claim[:, rows], member)
            ahead.step(scores)
            ahead.run_to(self.watched[1])
            focus = torch.cat([first, claim_focus(ahead.scores(rows), in_claim[:, rows], member)], 1)
        with torch.autocast(member.device.type, enabled=False):
            mixed = (MIX_GAIN * self.head.get_parameter("mix.weight")).softmax(-1) @ focus
            sizes = member.sum(1)
            pooled = member.mT @ run.hidden.float() / sizes.clamp_min(1)[..., None]
            content = self.head["content"](pooled)[..., 0].tanh()
            return masked_softmax(SHARPNESS * mixed[:, 0].clamp_min(FLOOR).log() + content, sizes > 0)


def claim_focus(scores: Tensor, in_claim: Tensor, member: Tensor) -> Tensor:
    """The mean square of the attention that a claim's token pays to a sentence: [bags, heads, sentences].

    Squared, a few tokens that find their match count for more than the thin attention that any long sentence draws.
    """
    with torch.autocast(member.device.type, enabled=False):
        paid = scores.float().softmax(-1) @ member
    share = in_claim / in_claim.sum(1, keepdim=True)
    return (paid.square() * share[..., None]).sum(2).transpose(0, 1)
