package tune

import (
	"fmt"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/stats/search"
)

// This file encodes what the names of stored decisions, and the numbers of a trial's deals,
// are made from. To change a byte of it is to orphan stored runs.

// nextHistory names all that a search has been told, once it is told of some more trials.
func nextHistory(history string, trials []search.Trial) string {
	var encoded []string
	for _, trial := range trials {
		var readings []string
		for _, r := range trial.Readings {
			readings = append(readings, fmt.Sprintf("{%09d %.9g %.9g}", r.N, r.Mean, r.Spread))
		}
		places := encodePlaces(trial.Setting, "%.9d")
		encoded = append(encoded, fmt.Sprintf("{[%s] [%s] %t}", places, strings.Join(readings, " "), trial.Failed))
	}
	return experiment.Hash(fmt.Appendf(nil, "%s [%s]", history, strings.Join(encoded, " ")))
}

func encodePlaces(places []int, format string) string {
	encoded := make([]string, len(places))
	for i, place := range places {
		encoded[i] = fmt.Sprintf(format, place)
	}
	return strings.Join(encoded, " ")
}
