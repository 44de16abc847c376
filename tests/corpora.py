"""Planted word lists with a corpus for each side, in which the two words of a pair are used alike."""

import json

import numpy as np

from solver.evidence.usage import spellings
from store.corpus.counting import count
from store.corpus.tokenizer import Tokenizer
from store.formats.corpus import Document
from store.words.splitting import Splitting
from tests.solver.planted import plant

TOPICS, DATES, DOCUMENTS, LENGTH = 25, 30, 900, 50

# Short and noisy words, among which spelling alone often errs. The fixture `corpus_folder` has their files.
NOISY = plant(200, length=(3, 5), noise=0.25)


def documents(planted, side):
    """(date, text) pairs. Each document has a topic, and each date favours some topics."""
    shared, own = np.random.default_rng(0), np.random.default_rng([1, side == "lost"])
    paired = [pair[side == "known"] for pair in planted.gold]
    words = paired + sorted(getattr(planted.problem, side).by_text.keys() - set(paired))
    moods = shared.dirichlet([0.2] * TOPICS, DATES)

    def habits(draw, size):
        return draw.dirichlet([0.05] * TOPICS, size) * draw.lognormal(0, 1, (size, 1))

    topics = np.vstack([habits(shared, len(paired)), habits(own, len(words) - len(paired))]).T
    for number in range(DOCUMENTS):
        topic = topics[own.choice(TOPICS, p=moods[number % DATES])]
        yield f"2001-03-{number % DATES + 1:02}", " ".join(own.choice(words, LENGTH, p=topic / topic.sum()))


def usage(planted, side, dated=True):
    listed = {word for entry in getattr(planted.problem, side).entries for word in spellings(entry)}
    stream = (Document(int(date[-2:]) if dated else None, [text]) for date, text in documents(planted, side))
    return count(stream, Tokenizer(listed, Splitting()), listed, 0).usage


def write_corpus(path, dated_texts):
    path.write_text("".join(json.dumps({"date": date, "text": text}) + "\n" for date, text in dated_texts))
    return path
