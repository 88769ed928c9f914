package study

// Filter returns the items that pass a test, in a slice of their own. It is nil if none does.
func Filter[T any](items []T, passes func(T) bool) (passed []T) {
	for _, item := range items {
		if passes(item) {
			passed = append(passed, item)
		}
	}
	return passed
}

// First returns up to n items.
func First[T any](items []T, n int) []T { return items[:min(n, len(items))] }
