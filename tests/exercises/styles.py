"""Right answers in the styles that learners write, from which wrong ones are made."""

STYLES = {
    "distances": [
        """
        result = []
        for row in features:
            distance = np.sqrt(((row - query) ** 2).sum())
            result.append(distance)
        return np.array(result)
        """,
        """
        result = []
        for i in range(len(features)):
            total = 0
            for j in range(len(query)):
                total += (features[i][j] - query[j]) ** 2
            result.append(total**0.5)
        return result
        """,
    ],
    "nearest": [
        """
        order = np.argsort(distances)
        rows = []
        for i in range(k):
            rows.append(order[i])
        return rows
        """,
        """
        pairs = sorted(zip(distances, range(len(distances))))
        return [pair[1] for pair in pairs[:k]]
        """,
    ],
    "vote": [
        """
        counts = {}
        for label in labels:
            if label in counts:
                counts[label] += 1
            else:
                counts[label] = 1
        pairs = []
        for label in sorted(counts, key=counts.get, reverse=True):
            pairs.append((label, counts[label]))
        return pairs
        """,
        """
        counts = collections.Counter(labels)
        return sorted(counts.items(), key=lambda pair: pair[1], reverse=True)
        """,
    ],
    "classify": [
        """
        rows = np.argsort(distances(query, features))
        voters = []
        for i in range(k):
            voters.append(labels[rows[i]])
        return vote(voters)
        """,
    ],
    "baseline": [
        """
        guess = vote(train_labels)[0][0]
        right = 0
        for label in test_labels:
            if label == guess:
                right += 1
        return right / len(test_labels)
        """,
        """
        right = test_labels == vote(train_labels)[0][0]
        return sum(right) / len(test_labels)
        """,
    ],
    "minmax": [
        """
        result = np.zeros(rows.shape)
        for j in range(len(train[0])):
            low = min(train[:, j])
            result[:, j] = (rows[:, j] - low) / (max(train[:, j]) - low)
        return result
        """,
    ],
    "accuracy": [
        """
        right = 0
        for i in range(len(truth)):
            if truth[i] == predicted[i]:
                right += 1
        return right / len(truth)
        """,
    ],
    "move_right": [
        """
        moved = np.zeros(picture.shape)
        for row in range(len(picture)):
            for column in range(1, len(picture[0])):
                moved[row, column] = picture[row, column - 1]
        return moved
        """,
    ],
}
