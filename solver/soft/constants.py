"""Every number that `soft` does not learn, with its reason.

`python -m tests.benchmarks.ablation` switches the mechanisms behind them off, one at a time.
"""

from typing import NamedTuple

# The channel. A list of five is for values of 0, 1, 2 and 3 letters, and for dropping a letter.

# How often each kind of outcome is expected before there is any evidence, and what that is worth in counts.
KIND_SHARES = {"alphabet": [0.02, 0.88, 0.003, 0.003, 0.1], "syllabary": [0.02, 0.2, 0.58, 0.003, 0.2]}
KIND_SHARES_COUNT = 50
END_SHARES = [0.02, 0, 0, 0, 1]  # At its end a word usually stops.
# Prior counts of a letter's own table, for each sign, and of its neighbours' tables. A neighbour says much
# of silent signs and of syllables, and little of single letters.
COARSE_STRENGTHS = [0.2, 0.2, 0.2, 0.2, 0.2], [1e6, 6, 1, 1, 6]
OWN_STRENGTHS = [3, 0.04, 0.1, 0.1, 0.1]
NEIGHBOUR_STRENGTHS = {"alphabet": [0.4, 8, 0.3, 1, 12], "syllabary": [0.4, 8, 0.3, 1, 2]}
# Prior counts that hold a letter to others of its sound. A syllabary has fewer examples of each value.
TIE_STRENGTHS = {"alphabet": [8, 0.5, 0.5, 0.5, 2], "syllabary": [8, 2, 2, 2, 2]}
BALANCE = 1.0  # Scales each sign's counts to its frequency in the text, or well-read signs take over.
FORBIDDEN = 1e-4  # What a banned mapping keeps, as a share of the sign's frequency: that of a bad mismatch.
MOST_CELLS = 2_000_000  # Past this many (context, outcome) cells, the rarest contexts lose their neighbours.
LEAST_COUNT = 0.05  # Smaller counts are not worth saving.
TRIPLE_SHARE, TRIPLE_COUNT = 0.5, 3  # Three letters become a value only as a sign's usual reading.

# The background

SMOOTHINGS = [2.0**power for power in range(12)]  # Each order takes the one that predicts best.
LENIENCY = 0.5  # The trigrams' weight while learning. At 1 they explain common words too well to be paired.
# Words are one family if their common beginning would not occur twice by chance. A short list has too few
# cognates to lose any to a false family, and asks for more.
FAMILY_DEPTH, SHORT_FAMILY_DEPTH = 1.0, 1.5
LEAST_PARADIGM, PARADIGM_SHARE = 5, 0.04  # On fewer stems, or a smaller share, endings alternate by chance.
VOTE = 3.0  # In nats, for a known word that all other forms of the stem take, where forms share freely.
FREE_VARIANTS = 3  # An entry with more variants has more chances of a match, and its odds are divided.

# Affixes

LONGEST_PREFIX, LONGEST_ENDING, LONGEST_DROPPED = 3, 6, 5  # Or they would swallow what the channel explains.
LEAST_STEM = 2  # One sign would match anything.
PREFIX_RATE, ENDING_RATE, AFFIX_DECAY = 0.1, 0.3, 0.5  # At first: the odds of one sign, and of each more.
WHOLE_WORDS = 0.03  # The rates' share after a start that matched whole words, or affixes would blur them.
MOST_AFFIXES, LEAST_AFFIX_WORDS = 400, 3  # Only strings that many words share have weights of their own.
RARE_AFFIX = 0.1  # The others' weight at first.
LENGTH_COUNT, AFFIX_COUNT, PAIRING_COUNT = 5.0, 2.0, 3.0  # Prior counts, which keep EM from drifting.
AFFIX_DISCOUNT = 0.7  # About one word's count, so that a string counts only for what other words give it.

# The matching

COUNT_POWER = 0.5  # Common words are likelier to survive, but less than in proportion.
COUNT_TIE = 0.1  # That power rises so much with the log of the lost word's count, up to 1.
LENGTH_SMOOTHING = 100  # In pairs. Only long lists show which lengths of known word tend to be cognates.
LEAST_SHARING, MOST_SHARING = 0.015, 1.0  # From lists of lemmas, to texts with no competition at all.
SHARING_DISCOUNT = 0.3  # Chance matches crowd on the same short words, which overstates the sharing.
SAME_MEANING = 0.7  # The share of cognates that keep their gloss, at first.
MOST_SYNONYMS = 12  # A gloss that more known entries share is a label, such as "name", and not a meaning.
STRAY_POWER = 4  # Pairs across glosses are mostly look-alikes, so their learned share is raised to this.
BENEFIT_OF_DOUBT = 2  # For a pair of one meaning: the channel underrates irregular cognates.
SHARES_TRIED = [0.01, 0.03, 0.06, 0.1, 0.2, 0.3, 0.45, 0.6, 0.75, 0.9]  # Of cognates, for the objective.
SWEEPS, SEARCH_SWEEPS = 10, 2  # Of belief propagation.
LEAST_LESSON = 0.01  # Pairs that would teach less are not worth aligning.

# Keys

TRIGRAM_SMOOTHING, TRIGRAM_SHARE = 24, 0.8  # A relative has many trigrams that the dictionary lacks.
FREQUENCY_WEIGHT = 0.3  # At 1 a relative's other frequencies mislead, and at 0.1 signs crowd on few units.
HOT, COLD, ANNEALING_SWEEPS = 0.17, 0.04, 40  # For each use of a sign. Keys take shape between the two.
MOST_UNITS, LEAST_UNIT_SHARE, MOST_KEY_SIGNS = 126, 3e-4, 200  # The tables grow with the cube of the units.
MOST_KEY_WORDS = 20_000  # More change no trigram's frequency.
BEGINNING = {"letters": 4, "abjad": 3, "open": 3, "closed": 3}  # About a stem, in units.
# In a syllabary: the chances that a consonant before another is written, that a vowel after another is,
# and that a glide is written after i or u. Each word is respelt twice.
WRITTEN_CODAS, WRITTEN_HIATUS, GLIDES, RESPELLINGS = 0.5, 0.3, 0.8, 2
VIEW_RANGE = 1.8  # A view is hopeless if its words' length or variety is this many times off the text's.
LEAST_RESPELT = 0.15  # A view that shortens the words less is that of the letters again.
KEYS_A_VIEW, KEYS_FOR_BEST = 5, 10  # In all. A hard text has its best key in one annealing of three.
BEGINNINGS_KEYS = 3  # Times as many further keys, since few of those from beginnings are good.
VIEW_LAG = 0.03  # In nats for each stem. A view further behind has other values, not other errors.
JUDGING_STEPS = 3  # Of EM, after which a key of the wrong view is far behind.
KEY_SHARE = 0.85  # Of a unit's uses that go to its signs in the key.
OTHER_VOWELS = 0.7  # Keys confuse vowels, and EM can choose among them only if it starts unbiased.
CLEAR_VALUE = 0.5  # A sign whose best value has less of its uses goes on with all its values.

# The search


class Regime(NamedTuple):
    """What a start of EM assumes, and does not learn."""

    cognates: float  # Above the truth, as a rule. A search that may call words unrelated learns nothing.
    silence: float  # Silent signs, as a multiple of chance. Left free, they would explain every word.
    end_silence: float  # The same, after the known word's end.
    brevity: float  # A lesson weighs this power of its word's length less.
    telling: float  # Words are drawn by this power of their length, since short ones match by chance.
    sample: int  # The known words that each lost word learns from.
    memory: float  # The share of its counts that a step keeps.
    steps: tuple[int, int]  # The least and the most. The opening plateau is longer on batches.


# Short lists in alphabets fail for want of close cognates, so they allow for endings, and do not let a few
# long compounds outvote the rest. Other lists have cognates enough, and fail by never finding them.
SHORT = Regime(0.65, 3, 12, 1.5, 0, 8, 0, (14, 60))
WHOLE = Regime(0.9, 1, 1, 0, 0, 5, 0, (14, 60))
BATCHED = Regime(0.9, 1, 1, 0, 3, 5, 0, (18, 60))
KEYED = Regime(0.6, 1, 1, 0, 1.5, 8, 0.5, (14, 14))

BATCH, LARGE_BATCH, LARGE_DICTIONARY = 1000, 500, 10_000  # Fewer words a step where each costs more.
BATCH_SIGNS, WORDS_A_SIGN = 8, 5  # Fewer again if words are longer than this, but enough to see each sign.
MOMENTUM, MOST_GROWTH = 0.8, 2.5  # A count moves on by part of its last change, which shortens the plateau.
MOMENTUM_SMOOTHING = 10  # In counts for each sign, so that the noise of rare counts is no trend.
ECHO = 2  # A word's lesson sways others, which teach it back, so it is taken out twice over.
SETTLED = 1.015  # A start ends when five steps raise the channel's information by less.
PATIENCE, TAKEN_OFF = 28, 1.4  # It has so many steps to raise the information by this factor.
SAMPLING_BAR = 0.25  # Pairs with such odds are always kept, and the others by lot.
JITTER, VOWEL_BIAS = 0.3, 0.7  # Of a flat start: its noise, and its lean toward vowels for vowels.
# Shares of each kind of outcome at the start, for a syllabary's vowels, onsets and codas, and for an
# abjad's vowels. Most vowels follow a consonant, and so have only a share of their uses to themselves.
VOWEL, ONSET = [0.02, 0.8, 0.03, 0.003, 0.2], [0.02, 0.03, 1, 0.003, 0.03]
CODA, UNWRITTEN_VOWEL, LONE_VOWELS = [0.02, 0.5, 0.03, 0.003, 0.5], [0.02, 0.2, 0.003, 0.003, 0.8], 0.3
LEANING_WIDTH, LEANING_SMOOTHING = 3, (0.003, 1, 5)  # A rare sign's frequency and position are mostly luck.
HUNCH_COUNT, PIN_COUNT = 4.0, 6.0  # In words, for as long as the data is learned from.
HUNCH_FAVOUR = 0.8  # Of the best evidence. A wrong reading of a hard text can have more than the true one.
HUNCH_START, PIN_START, PIN_SHARE = 2.0, 0.5, 0.05  # Of the sign's uses: in starts, and then in refinement.
SHORT_PAIRS = 250_000  # Shorter lists have too few trigrams for keys, and many near-equal optima.
FLAT_STARTS = 2  # At a time. Against a large dictionary they all end alike, and one is enough.
SYLLABARY_LEAD = 5.0  # Times the root of the words. Its many values fit any short list a little better.
NOISE = 0.03  # Starts whose objectives differ by a smaller share are as good as each other.
CRACKED = 1.0  # In nats for each stem. Inflected texts, and wrong readings of lists, stay well under it.
FOOTHOLD = 0.15  # The same. A flat start in a syllabary that gains less has only fitted chance matches.
RESUMING_STEPS = 4  # For the contexts, and for a pin to move the signs that it displaces. More drift.
SYNONYM_SHARE, MEANING_STEPS = 0.5, 8  # Where most words have a synonym, there are few pairs to try.

# Refinement

FOLDS, STEPS_A_ROUND = 5, 3  # Each fold costs a fit, and a step far less than a new shortlist.
VAST_FOLDS = 3  # Where scripts have many hundred signs, the folds' tables are most of the memory.
ROUNDS = 3  # More drift toward what chance matches teach.
LEARNING_CANDIDATES, FINAL_CANDIDATES = 8, 12  # More than are shown, since rescoring changes the order.
LEAST_COGNATES = 0.5  # With stems. Teaching with a real text's few would leave the prior to explain all.
SHARPNESS = 1.5  # A pair teaches with this power of its confidence, or doubtful pairs drown the sure.
# Learning against a decoy. A rare mapping owes chance the usual share, by this prior count. No mapping loses
# all its counts, and the usual share is capped, or a stranger's noise would be all that is left.
CHANCE_COUNT, LEAST_EXCESS, MOST_CHANCE = 4.0, 0.1, 0.8
MOST_NONE = 0.85  # Of words taken to have no cognate. A decoy holds pieces of the true ones, too.
SPARSE_SHARPNESS = 1.2  # A syllabary has few examples of each value, so doubtful pairs must teach more.
CHANCE_MEMORY = 0.5  # The share of the earlier steps in those counts, since one decoy is noisy.
# Of a flat start whose matches are faint: its steps before it is mended, and after. A sign's lesser values
# shrink by this power of their bond with it, and a rare value's bond has this prior count.
MENDING_STEPS, BOND, BOND_COUNT = (5, 2), 2, 2
REVERSE = 0.3  # The weight of the reverse channel, which sees the lost word's context.
REVERSE_DROPS = 0.1  # Its first guess of how many signs have no letter.
# The model takes a word's signs for independent witnesses, which overstates the odds. They are tempered
# as if among so many known words, so that a longer list is not punished for its length.
TEMPER, TEMPERED_AMONG = 0.75, 300
DROP_DOUBT = 0.6  # A long list's near-identical entries teach that letters drop more freely than they do.
TAUGHT_STEPS = 4  # Of learning from a decoy. After so many, a stranger's words match it as they do the list.
# Where matches are faint: two shares of words with a cognate, and how many times likelier than chance a pair
# must be at each. It rises, or a name or a loan would be paired on the strength of the other words.
CAUTION = (0.2, 0.4), (0.4, 2.2)
PRESSING = 0.95  # Which candidate is the cognate, if any is, shows best under so high a share of them.
COMMITTEE = 8  # Of short lists, so many starts are refined and their log-odds averaged.
PLAIN_MARGIN, PLAIN_COMMITTEE = 25, 2  # Far above chance the starts differ little, and a few speak for all.
LEARNING_PAIRS, LEARNING_WORDS = 150_000_000, (2000, 8000)  # A long list learns from a sample.
UNPRUNED_PAIRS, BEAM = 30_000_000, 1e-2  # With more pairs, stems with lower odds are given up.
RECALLED_PAIRS = 30_000_000  # With more, a rerun searches anew only for the words that it touches.
JUDGING_COGNATES = 0.3  # For the figure of a long list, as of a real text.

# Boundaries in undivided text

LONGEST_WORD = 16  # Longer words are too rare to pay for their spans. The person can still join one.
CUTTING_STEPS, BLOCK_SIGNS = 8, 400_000  # More of either move few boundaries.
FIRST_LENGTHS, FIRST_NEW = (2.5, 4.0, 7.0), 0.9  # At first: words' mean lengths, and the share of new words.
WORD_DISCOUNT = 3.0  # Of a word's count. Less lets every phrase that occurs twice pass for a word.
SPELLING_COUNT = 12.0  # The prior count of each order of the trigrams that spell new words.
EDGE_COUNT, LENGTH_FLOOR = 3.0, 0.1  # Prior counts: of signs at the edges of passages, and of each length.
# The prior count of a line's share of unwritten boundaries, and that share's power. At 1, the words of a
# divided line are still cut into stems and endings.
LINE_COUNT, DIVIDER_POWER = 1.0, 1.3
CUT_TEMPER = 0.6  # A word's uses vouch for each other, which overstates the odds of its boundaries.
SPAN_TEMPER, LEAST_SPAN = 0.3, 0.004  # The known list is offered even spans that the text alone thinks poor.
SPAN_PAIRS, SPANS = 600_000_000, (20_000, 40_000)  # More spans add nothing, and each costs.
SPAN_COGNATES = 0.5  # The share of new words that are known words.
KNOWN_DISCOUNT = 1.5  # Known words draw counts from the others, which then need less of a discount.

# The report

VALUES_A_SIGN, SIGNS_A_VALUE = 4, 6  # Real scripts have homophones, and signs for several syllables.
LEAST_MAIN, LEAST_SUPPORT, LEAST_SHARE = 0.3, 1.5, 0.1  # For a main value, and a lesser one beside it.
RUNNERS_UP = 8  # As many as a sign's pane shows.
STRAYS = 0.1  # The least weight of a sign's other sounds against a value, since even sure pairs stray.
GUESSES = 0.2  # What every word's candidates lend the alphabet, so that there is a guess to correct.
DEAD_VOWELS = 0.5  # A syllable with this share of its bare consonant's support is that consonant's value.
LEAST_SYLLABLES = 0.3  # An alphabet has far fewer uses of values of several letters.
LEAST_CONTEXT = 0.25  # In uses. Rarer contexts are not worth saving.
