package engine

import (
	"testing"

	"sweep/cmd/sweep/internal/model/tally"
)

func TestAFingerprintCoversTheStoryButNotTheOrderOfItsFacts(t *testing.T) {
	fingerprint := func(turn int, cards ...string) tally.Prints {
		w := &Worker{explaining: true}
		for _, card := range cards {
			w.story.Fact(0, card)
		}
		w.story.Event(0, 0, turn)
		var tracer Tracer
		tracer.Start(w, 1)
		tracer.Add(&Outcome{})
		return tracer.Stop()
	}
	first := fingerprint(1, "a", "b")
	if _, differ := first.Differ(fingerprint(1, "b", "a")); differ {
		t.Error("the order of facts counts")
	}
	for _, other := range []tally.Prints{fingerprint(2, "a", "b"), fingerprint(1, "a", "c")} {
		if _, differ := first.Differ(other); !differ {
			t.Error("another story has the same fingerprint")
		}
	}
}
