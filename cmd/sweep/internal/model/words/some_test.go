package words

import (
	"strings"
	"testing"
)

func TestSomeNeverCountsJustOneOther(t *testing.T) {
	for names, want := range map[string]string{"a": "a", "a b c d": "a, b, c and d", "a b c d e": "a, b, c and 2 other files"} {
		if got := Some(strings.Fields(names), "file"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
