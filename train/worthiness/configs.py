"""The three ensembles as configurations: as shipped, and with the paper's backbones and sizes."""

from typing import Any

from factcheck.errors import InputError
from factcheck.languages.models import model_names
from factcheck.options import Ensemble, Language

_PAPER_BACKBONES = {
    Language.EN: ["google-bert/bert-base-uncased"],
    Language.ES: [
        "bertin-project/bertin-roberta-base-spanish",
        "PlanTL-GOB-ES/roberta-large-bne",
        "dccuchile/bert-base-spanish-wwm-cased",
    ],
}
_SHIPPED_BACKBONES = {
    Language.EN: [model_names(Language.EN).backbone],
    Language.ES: [model_names(Language.ES).backbone, "FacebookAI/xlm-roberta-base", model_names(Language.ES).embedder],
}


def configure(ensemble: Ensemble, language: Language, *, paper: bool, backbones: list[str] | None) -> dict[str, Any]:
    names = backbones or (_PAPER_BACKBONES if paper else _SHIPPED_BACKBONES)[language]
    tuned = {"mean": False, "layers": 12, "rank": 16, "epochs": 10 if paper else 2}
    encoders = {"transformer": {"backbone": names[0], **tuned}}
    members: dict[str, dict[str, Any]] = {"transformer": {"reads": "transformer"}}
    if ensemble is Ensemble.FEATURES:
        members["tfidf"] = {"reads": "tfidf", "hidden": 1000 if paper else 64, "activation": "relu"}
        members["lexicon"] = {"reads": "lexicon", "hidden": 1000 if paper else 128, "activation": "sigmoid"}
    elif ensemble is Ensemble.CONTEXT:
        for back, name in enumerate(["previous", "before_previous"], 1):
            members[name] = {"reads": name if paper else "transformer", "back": back}
            if paper:
                encoders[name] = {**encoders["transformer"], "back": back}
    else:
        if len(names) != 3:
            raise InputError(f"The transformers ensemble needs three backbones, not {len(names)}. Give --backbones.")
        # Frozen, an encoder says more in the mean of its tokens than in [CLS].
        encoders |= {
            name: {"backbone": backbone, **(tuned if paper else {"mean": True})}
            for name, backbone in zip(["second_transformer", "third_transformer"], names[1:], strict=True)
        }
        members = {name: {"reads": name} for name in encoders}
    return {"method": ensemble, "language": language, "encoders": encoders, "members": members, "fusion": [128, 32]}
