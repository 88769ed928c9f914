package words

import "slices"

// Some lists the first few of some things, and counts the rest by their noun.
func Some(names []string, noun string) string {
	const most = 3
	if len(names) > most+1 {
		names = append(slices.Clip(names[:most]), Plural(len(names)-most, "other "+noun))
	}
	return List(names)
}
