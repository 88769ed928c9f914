package tune

import (
	"testing"

	"sweep/cmd/sweep/internal/model/tally"
	"sweep/stats/search"
)

// The wanted values are those that the format 2 release gave.

func TestTheNamesOfStoredDecisionsArePinned(t *testing.T) {
	for want, trials := range map[string][]search.Trial{
		"a57bfaef0ff723b6acd8a80f": nil,
		"07eb8f1988fb8f98240a93ed": {{Setting: search.Setting{3, 1234567890}, Failed: true}},
		"f463c87f1eef9fa4089a736d": {
			{Setting: search.Setting{0, 12}, Readings: []search.Reading{{N: 200, Mean: 1.0 / 3, Spread: 44.5}, {N: 7, Mean: -2e-7, Spread: 1.23456789012e12}}},
			{Setting: search.Setting{1, 0}, Readings: []search.Reading{{}}},
		},
	} {
		if got := nextHistory("0", trials); got != want {
			t.Errorf("%v has the name %s, want %s", trials, got, want)
		}
	}
}

func TestTheDealsOfATrialArePinned(t *testing.T) {
	for after, run := range map[int64]*searchRun{634500046: {each: 1}, 515554538: {each: 1, settings: 5, spent: 4000}} {
		got := run.deals(search.Ask{Setting: search.Setting{3, 12}, Games: 200}, 2)
		if want := (tally.Span{After: after, Last: after + 200}); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
