"""The NLI model that each language's checkpoints start from."""

from factcheck.options import Language

BACKBONES = {
    Language.EN: "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    Language.ES: "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
}
