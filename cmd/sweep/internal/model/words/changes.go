package words

// Changes words each of the [Differences], with any values that are short.
func Changes(before, after map[string]string) (changes []string) {
	const shortValue = 24
	for _, key := range Differences(before, after) {
		was, now := before[key], after[key]
		switch {
		case now == "":
			key += " removed"
		case len(now) > shortValue || len(was) > shortValue:
		case was == "":
			key += " = " + now
		default:
			key += ": " + was + " → " + now
		}
		changes = append(changes, key)
	}
	return changes
}
