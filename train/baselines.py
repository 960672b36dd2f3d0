"""The papers' methods, written plainly on stock libraries in float32. The benchmark times the product beside them."""

import re
from functools import cache
from typing import Any

import spacy
import torch
from sentence_transformers import SentenceTransformer
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

NLI = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
LARGE = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
SBERT = "sentence-transformers/all-MiniLM-L6-v2"
BERT = "google-bert/bert-base-uncased"
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@cache
def _model(kind: Any, name: str) -> tuple[Any, Any]:
    return AutoTokenizer.from_pretrained(name), kind.from_pretrained(name, dtype=torch.float32).to(DEVICE).eval()


@cache
def _sbert() -> SentenceTransformer:
    return SentenceTransformer(SBERT, device=DEVICE)


@cache
def _splitter() -> Any:
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    return nlp


def _sentences(text: str) -> list[str]:
    paragraphs = _splitter().pipe(text.split("\n\n"))  # or lines with no full stop would merge into slow giants
    return [sentence.text.strip() for paragraph in paragraphs for sentence in paragraph.sents]


@torch.inference_mode()
def _run(kind: Any, name: str, *texts: list[str], length: int = 512) -> list[Any]:
    tokenizer, model = _model(kind, name)
    batch = tokenizer(*texts, padding=True, truncation=True, max_length=length, return_tensors="pt").to(DEVICE)
    output = model(**batch)[0]
    return (output[:, 0] if output.dim() == 3 else output).tolist()


def verify(claim: str, source: str) -> list[Any]:
    """SBERT on every sentence that shares a word with the claim, then the best five as pairs."""
    words = set(re.findall(r"\w+", claim.lower()))
    sharing = [s for s in _sentences(source) if words & set(re.findall(r"\w+", s.lower()))]
    vectors = _sbert().encode([claim, *sharing], normalize_embeddings=True)
    best = [sharing[i] for i in (vectors[1:] @ vectors[0]).argsort()[-5:]]
    return _run(AutoModelForSequenceClassification, NLI, best, [claim] * len(best)) if best else []


def read_whole(claim: str, source: str) -> list[Any]:
    """Every 400-token chunk against the claim in the large model, as MiniCheck and FactCG do."""
    tokenizer, _ = _model(AutoModelForSequenceClassification, LARGE)
    ids = tokenizer(source, add_special_tokens=False, verbose=False).input_ids
    chunks = [tokenizer.decode(ids[start : start + 400]) for start in range(0, len(ids), 400)]
    return [_run(AutoModelForSequenceClassification, LARGE, [chunk], [claim]) for chunk in chunks]


def scan(text: str) -> list[Any]:
    """One BERT pass a sentence, in batches of 32, which is what the paper's best English ensemble needs."""
    sentences = _sentences(text)
    return [_run(AutoModel, BERT, sentences[i : i + 32], length=128) for i in range(0, len(sentences), 32)]
