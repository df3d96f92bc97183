"""Wrong answers as beginners write them, and what each must be told."""

import pytest

from tests.learner import answer_cell, run_cell

COUNTS = "counts = {}\nfor label in labels:\n    counts[label] = counts.get(label, 0) + 1\n"
GUESS = "guess = knn.vote(train_labels)[0][0]\n"
ORDER = "order = np.random.default_rng(seed).permutation(len(labels))\n"
MODEL = "held = fold_of_row == fold\nmodel = knn.KNNClassifier(k, scale='minmax')\n"
ANSWERS = [
    ("nearest", "return np.argsort(np.sort(distances))[:k]", "counting_up"),
    ("baseline", f"{GUESS}right = test_labels == guess\nreturn len(right) / len(test_labels)", "always_the_same"),
    ("vote", f"{COUNTS}pairs = []\nfor label in sorted(counts, key=counts.get, reverse=True):\n    pair = (label, counts[label])\npairs.append(pair)\nreturn pairs", "last_pair_only"),
    ("vote", f"{COUNTS}return sorted(counts.values(), reverse=True)", "counts_only"),
    ("distances", "result = []\nfor row in features:\n    d = math.dist(row, query)\nresult.append(d)\nreturn result", "last_row_in_list"),
    ("distances", "return np.sqrt(((features - query) ** 2).sum(axis=1)).min()", "smallest_only"),
    ("distances", "result = []\nfor row in features:\n    result.append(math.dist(row, query))\n    return result", "return_in_loop"),
    ("accuracy", "for a, b in zip(truth, predicted):\n    if a == b:\n        return 1\n    else:\n        return 0", "return_in_loop"),
    ("accuracy", "right = 0\nfor i in range(len(truth)):\n    if truth[i] == predicted[i]:\n        right += 1\n        return right / len(truth)", "return_in_loop"),
    ("distances", "return [math.dist(features[i], query) for i in range(len(features) - 1)]", "loop_one_short"),
    ("accuracy", "right = 0\nfor i in range(1, len(truth)):\n    right += truth[i] == predicted[i]\nreturn right / len(truth)", "loop_one_short"),
    ("distances", "result = []\nfor fights, kisses in features:\n    result.append(math.hypot(fights - query[0], kisses - query[1]))\nreturn result", "too_many_to_unpack"),
    ("vote", f"{COUNTS}return sorted(counts.items(), key=lambda p: p[1], reverse=true)", "no_capital"),
    ("baseline", f"{GUESS}right = 0\nfor label in test_labels:\n    if label == guess:\n        right + 1\nreturn right / len(test_labels)", "value_not_stored"),
    ("accuracy", "right = 0\nfor a, b in zip(truth, predicted):\n    if a == b:\n        right =+ 1\nreturn right / len(truth)", "plus_after_equals"),
    ("baseline", f"{GUESS}return test_labels == guess", "no_mean"),
    ("fold_score", f"{MODEL}model.fit(features[~held], labels[~held])\nreturn model.predict(features[held]) == labels[held]", "not_one_number"),
    ("fold_score", f"{MODEL}return model.score(features[held], labels[held])", "refused_by_package"),
    ("fold_score", f"{MODEL}model.fit(features[-held], labels[-held])", "raised_TypeError"),
    ("fold_score", f"{MODEL}model.fit(features[~held], labels[~held])\nreturn model.score", "returns_function"),
    ("vote", f"{COUNTS}return [(label, count) for label, count in counts]", "too_many_to_unpack"),
    ("vote", f"{COUNTS}pairs = list(counts.items())\nreturn pairs.sort(key=lambda p: -p[1])", "no_return"),
    ("vote", f"{COUNTS}pairs = list(counts.items())\nsorted(pairs, key=lambda p: -p[1])\nreturn pairs", "not_ranked"),
    ("vote", f"{COUNTS}return sorted(counts, key=counts.get(), reverse=True)", "raised_TypeError"),
    ("vote", f"{COUNTS}return sorted(counts.items, key=lambda p: p[1])", "function_not_called"),
    ("vote", f"{COUNTS}return counts[:2]", "dictionary_sliced"),
    ("vote", f"{COUNTS}return sorted(counts)", "by_label labels_only"),
    ("vote", "return [('dog', 2), ('cat', 1)]", "never_uses_labels"),
    ("vote", "counts = []\nfor label in labels:\n    counts[label] = 1\nreturn counts", "word_as_position"),
    ("vote", "counts = {}\nfor label in labels:\n    counts[labels] = 1\nreturn counts", "raised_TypeError"),
    ("vote", "a = list(labels).count('Action')\nr = list(labels).count('Romance')\nreturn [('Action', a), ('Romance', r)]", "always_the_same"),
    ("vote", "return np.unique(labels, return_counts=True)", "other"),
    ("nearest", "distances.sort()\nreturn distances[:k]", "values"),
    ("nearest", "return np.argsort(distances)[0, k]", "sizes_do_not_fit"),
    ("nearest", "return np.argsort(distances, k)", "sizes_do_not_fit"),
    ("nearest", "return np.argmin(distances)[:k]", "sizes_do_not_fit"),
    ("nearest", "return [i for i in range(len(distances)) if distances[i] < k]", "wrong_length"),
    ("nearest", "return np.argsort(distances)[::-1]", "every_row farthest"),
    ("classify", "rows = nearest(distances, k)\nreturn vote(labels[rows])", "refused_by_package"),
    ("classify", "distances(query, features)\nnearest(distances, k)\nreturn vote(labels)", "refused_by_package"),
    ("classify", "rows = nearest(distances(query, features), k)\nreturn vote(list(labels)[rows])", "array_as_position"),
    ("classify", "return vote(labels[nearest(distances(query, features))])", "never_uses_k"),
    ("distances", "return np.sqrt(sum((features - query) ** 2))", "wrong_axis"),
    ("distances", "return np.sqrt((features[0] - query[0]) ** 2 + (features[1] - query[1]) ** 2)", "wrong_length"),
    ("distances", "return np.sqrt((features - query ** 2).sum(axis=1))", "other"),
    ("distances", "return np.sqrt(((features - query) ** 2).sum(axis=1)", "syntax"),
    ("distances", "d = features - query\nreturn np.sqrt((d ** 2).sum(axis=1)) / 2 ** 0.5", "other"),
    ("manhattan", "return abs(features).sum(axis=1) - abs(query).sum()", "other"),
    ("minmax", "return (rows - min(train)) / (max(train) - min(train))", "truth_of_array"),
    ("minmax", "low = train.min\nhigh = train.max\nreturn (rows - low) / (high - low)", "function_not_called"),
    ("baseline", "return knn.vote(train_labels)[0][1] / len(train_labels)", "scored_on_training"),
    ("baseline", "return np.mean(test_labels == 'did not like')", "never_matches"),
    ("accuracy", "return list(truth) == list(predicted)", "zero_or_one"),
    ("accuracy", "return len(truth == predicted) / len(truth)", "always_the_same"),
    ("accuracy", "if truth = predicted:\n    return 1", "one_equals_sign"),
    ("split", f"{ORDER}cut = len(labels) * test_share\nreturn order[:cut]", "position_not_whole"),
    ("split", "np.random.shuffle(features)\ncut = round(len(labels) * test_share)\nreturn features[cut:], labels[cut:], features[:cut], labels[:cut]", "no_seed"),
    ("split", "order = np.random.default_rng(seed).shuffle(np.arange(len(labels)))\nreturn order[:2]", "result_is_none"),
    ("predict_scaled", "scaler = knn.fit_scaler(features)\nscaler.transform(query)\nreturn knn.classify(query, scaler.transform(features), labels, k)[0][0]", "query_unscaled"),
    ("scale_both", "scaler = knn.fit_scaler(np.vstack([train]))\nreturn scaler.transform(train)", "never_uses_test"),
]  # fmt: skip


@pytest.mark.parametrize("name, body, mistakes", ANSWERS)
def test_a_beginners_answer(name, body, mistakes):
    result = run_cell(answer_cell(name, body))
    assert {mistake.id for mistake in result.mistakes} == set(mistakes.split()), result.message


@pytest.mark.parametrize(
    "name, body",
    [
        ("vote", "return collections.Counter(str(label) for label in labels).most_common()"),
        ("baseline", f"{GUESS}return np.mean(test_labels == str(guess))"),
    ],
)
def test_labels_may_be_made_text(name, body):
    assert run_cell(answer_cell(name, body)).status == "right"
