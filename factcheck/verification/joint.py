"""The joint reader: the whole bag in one sequence, with MIL weights that gate the top layers.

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
from factcheck.verification.reader import Bag, BagReader, Output, given_attention, masked_softmax, tidy

# A token's owner is its sentence's index, one of these, or CLAIM less the number of its word in the claim.
SPECIAL, PADDING, CLAIM = -1, -2, -3

GATED_LAYERS = 4
SHARPNESS = 1.5
SHUT = 0.02  # under this share of the top weight, a sentence does not enter the gated layers
TIED = 0.4  # the least share of a sentence's weight that goes to one that gives it its meaning
GAIN = 8.0  # lets a head of few weights learn at the adapters' rate
FLOOR = 1e-9
MAX_TOKENS = 4096  # memory grows with the square of this


class JointReader(BagReader):
    def __init__(self, backbone: Backbone, *, doubts: bool) -> None:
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
        if doubts:
            self.head["doubt"] = doubt = nn.Linear(backbone.width + 1, 1)
            nn.init.zeros_(doubt.weight)
            nn.init.constant_(doubt.weight[:, -1], -2.5 / GAIN)  # to begin with, suspect the words that are missing
            nn.init.zeros_(doubt.bias)
        self.cls, self.sep = backbone.tokenizer.encode("").ids
        self.space = backbone.tokenizer.token_to_id("▁")

    def forward(self, bags: Sequence[Bag]) -> Output:
        rows, owned = zip(*map(self.tokenize, bags), strict=True)
        if (longest := max(map(len, rows))) > MAX_TOKENS:
            raise InputError(f"These sentences make {longest:,} tokens, and the limit is {MAX_TOKENS:,}. Lower k.")
        ids, owners = pad(rows, 0), pad(owned, PADDING)
        count = max(len(bag.sentences) for bag in bags)
        member = (owners[..., None] == torch.arange(count, device=ids.device)).float()  # [bags, tokens, sentences]

        run = Pass(self.backbone.model, ids, owners != PADDING)
        run.run_to(self.gate)
        if (attention := given_attention(bags)) is None:
            attention = tie(self.attend(run, owners <= CLAIM, member), bags) if count > 1 else member.amax(1)
        openness = (attention / attention.amax(-1, keepdim=True)).clamp_min(FLOOR).log()
        gates = (member * openness[:, None]).sum(-1)
        run.bias = run.bias + gates.to(run.bias.dtype)
        kept = (gates >= math.log(SHUT)) & (owners != PADDING)
        order = run.keep(kept)
        run.run_to(self.gate + GATED_LAYERS - 1)
        owners = owners.masked_fill(~kept, PADDING).take_along_dim(order, 1)
        doubts = self.doubt(run.hidden, ids.take_along_dim(order, 1), owners) if "doubt" in self.head else None
        return Output(self.head["classifier"](run.finish().float()).float(), attention, doubts)

    def size(self, bag: Bag) -> int:
        return len(self.tokenize(bag)[0])

    def tokenize(self, bag: Bag) -> tuple[list[int], list[int]]:
        """Token ids, and each token's owner. Nothing is cut: DeBERTa's positions are relative."""

        def encode(text: str) -> list[int]:
            return self.backbone.tokenizer.encode(tidy(text), add_special_tokens=False).ids

        pieces = [
            ([self.cls], SPECIAL),
            *((encode(sentence) or [self.sep], number) for number, sentence in enumerate(bag.sentences)),
            ([self.sep], SPECIAL),
            *((encode(word) or [self.space], CLAIM - number) for number, word in enumerate(bag.claim.split())),
            ([self.sep], SPECIAL),
        ]
        return [i for ids, _ in pieces for i in ids], [owner for ids, owner in pieces for _ in ids]

    def doubt(self, states: Tensor, ids: Tensor, owners: Tensor) -> Tensor:
        """Which of the claim's words fail, from their states and whether the open sentences have their tokens."""
        with torch.autocast(states.device.type, enabled=False):
            stated = ((ids[..., None] == ids[:, None]) & (owners >= 0)[:, None]).any(-1, keepdim=True)
            by_token = self.head["doubt"](torch.cat([states.float(), GAIN * stated], -1))
            member = (
                CLAIM - owners[..., None] == torch.arange(int(CLAIM - owners.min()) + 1, device=ids.device)
            ).float()
            return (member.mT @ by_token)[..., 0] / member.sum(1).clamp_min(1)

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
            mixed = (GAIN * self.head.get_parameter("mix.weight")).softmax(-1) @ focus
            sizes = member.sum(1)
            pooled = member.mT @ run.hidden.float() / sizes.clamp_min(1)[..., None]
            content = self.head["content"](pooled)[..., 0].tanh()
            return masked_softmax(SHARPNESS * mixed[:, 0].clamp_min(FLOOR).log() + content, sizes > 0)


def tie(attention: Tensor, bags: Sequence[Bag]) -> Tensor:
    """A denial or an antecedent shares few words with the claim, so it would be shut out but for this."""
    ties = attention.new_zeros(*attention.shape, attention.shape[1])
    for number, bag in enumerate(bags):
        for leader, follower in bag.ties:
            ties[number, leader, follower] = TIED
    raised = torch.maximum(attention, (attention[..., None] * ties).amax(1))
    return raised / raised.sum(-1, keepdim=True)


def claim_focus(scores: Tensor, in_claim: Tensor, member: Tensor) -> Tensor:
    """The mean square of the attention that a claim's token pays to a sentence: [bags, heads, sentences].

    Squared, a few tokens that find their match count for more than the thin attention that any long sentence draws.
    """
    with torch.autocast(member.device.type, enabled=False):
        paid = scores.float().softmax(-1) @ member
    share = in_claim / in_claim.sum(1, keepdim=True)
    return (paid.square() * share[..., None]).sum(2).transpose(0, 1)
