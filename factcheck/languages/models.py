"""The pretrained models that serve each language."""

from dataclasses import dataclass

from factcheck.languages import profile
from factcheck.options import Language


@dataclass(frozen=True)
class ModelNames:
    backbone: str  # the NLI model that its checkpoints start from
    embedder: str
    embedder_setting: str  # the environment variable that names another
    reads: frozenset[Language]  # the languages that these models understand
    large_backbone: str | None = None  # the model that the default reader consults


def model_names(language: Language) -> ModelNames:
    return profile(language, "models", ModelNames)


def serving(claim: Language, source: Language) -> Language:
    """The language whose models read this pair: the claim's own, if they understand the source too."""
    return next(one for one in (claim, source, *Language) if {claim, source} <= model_names(one).reads)
